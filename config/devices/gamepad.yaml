# Any game controller that SDL knows, or that follows the kernel's gamepad layout.
version: 1
name: Gamepad
confidence: documented
backend: gamepad
steering: stick
update_rate: 50

steer: {input: leftx, dead_zone: 0.12, curve: [[0, 0], [0.5, 0.3], [1, 1]]}
throttle: {input: righttrigger, dead_zone: 0.04}
brake: {input: lefttrigger, dead_zone: 0.04}
handbrake: b
shift_up: rightshoulder
shift_down: leftshoulder
automatic: y
boost: a
starter: x
cruise: rightstick
reset: back
pause: start
arm: guide
indicator_left: dpleft
indicator_right: dpright
headlights: dpup
hazard: dpdown
