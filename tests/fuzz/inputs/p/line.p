Line
- Delay -
active: false
- Duration -
lowMin: 300
lowMax: 300
- Count -
min: 1
max: 20
- Emission -
lowMin: 0
lowMax: 0
highMin: 25
highMax: 25
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 0.5
- Life -
lowMin: 0
lowMax: 0
highMin: 400
highMax: 600
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life Offset -
active: true
lowMin: 0
lowMax: 0
highMin: 50
highMax: 50
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Offset -
active: false
- Y Offset -
active: false
- Spawn Shape -
shape: line
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 40
highMax: 40
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 0.5
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 30
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Scale -
lowMin: 2
lowMax: 4
highMin: 10
highMax: 12
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 0.5
- Velocity -
active: false
- Angle -
active: false
- Rotation -
active: false
- Wind -
active: false
- Gravity -
active: false
- Tint -
colorsCount: 3
colors0: 1
colors1: 0.5
colors2: 0
timelineCount: 1
timeline0: 0
- Transparency -
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Options -
attached: true
continuous: true
aligned: false
additive: true
behind: false
spriteMode: animated
- Image Paths -
drop.png
square.png
