-- love FOLDER COUNT PIXELS [smoky]: prints the milliseconds that LÖVE takes to step and draw a 1280x720
-- frame of fountain.ini's equivalent. Its sprite is always a texture. Smoky ones are turned, and cover.
local ROUNDS, WARM_FRAMES, SIDE = 15, 200, 32

local function dot()
    local image = love.image.newImageData(SIDE, SIDE)
    for y = 0, SIDE - 1 do
        for x = 0, SIDE - 1 do
            local square = ((2 * x + 1) / SIDE - 1) ^ 2 + ((2 * y + 1) / SIDE - 1) ^ 2
            image:setPixel(x, y, 1, 1, 1, square < 1 and (1 - square) ^ 2 or 0)
        end
    end
    return love.graphics.newImage(image)
end

local function make_spray(count, pixels)
    local spray = love.graphics.newParticleSystem(dot(), math.ceil(count * 1.1) + 64)
    spray:setEmissionRate(count / 2)
    spray:setParticleLifetime(1, 3)
    spray:setPosition(640, 700)
    spray:setSpeed(500, 800)
    spray:setDirection(math.rad(-90))
    spray:setSpread(math.rad(2 * 25))
    spray:setLinearAcceleration(0, 400)
    spray:setLinearDamping(0.5)
    spray:setSizes(1.25 * pixels / SIDE, 0.75 * pixels / SIDE)
    spray:setColors({ 1, 1, 0.6, 1 }, { 1, 0.4, 0.1, 0.7 }, { 0.3, 0, 0, 0 })
    return spray
end

local function time_frame(spray, canvas)
    local start = love.timer.getTime()
    spray:update(1 / 60)
    canvas:renderTo(function()
        love.graphics.clear()
        love.graphics.draw(spray)
    end)
    canvas:newImageData(1, 1, 0, 0, 1, 1) -- there is no glFinish, but reading a pixel waits as long
    return (love.timer.getTime() - start) * 1000
end

function love.run()
    local spray, canvas = make_spray(tonumber(arg[2]), tonumber(arg[3])), love.graphics.newCanvas(1280, 720)
    local is_smoky = arg[4] == "smoky"
    if is_smoky then spray:setRotation(0, 2 * math.pi) end
    love.graphics.setBlendMode(is_smoky and "alpha" or "add")
    for _ = 1, WARM_FRAMES do spray:update(1 / 60) end
    for _ = 1, 3 do time_frame(spray, canvas) end
    local samples = {}
    for round = 1, ROUNDS do samples[round] = time_frame(spray, canvas) end
    table.sort(samples)
    print(string.format("%.4g", samples[(ROUNDS + 1) / 2]))
    return function() return 0 end
end

function love.errorhandler(message)
    io.stderr:write(message, "\n")
    os.exit(1)
end
