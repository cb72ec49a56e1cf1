# A keyboard. It is opened only if a rig file extends this and gives its usb_id or device_name.
version: 1
name: Keyboard
confidence: documented
steering: stick

steer_left: KEY_LEFT
steer_right: KEY_RIGHT
throttle: KEY_UP
brake: KEY_DOWN
handbrake: KEY_SPACE
shift_up: KEY_A
shift_down: KEY_Z
automatic: KEY_D
starter: KEY_S
reset: KEY_R
pause: KEY_P
