function love.conf(settings)
    settings.window.vsync = 0
    for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
        settings.modules[unused] = false
    end
end
