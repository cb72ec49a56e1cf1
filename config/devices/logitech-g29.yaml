# Logitech G29 with its switch at PS3, on the in-tree driver or new-lg4ff.
# Axes and ranges are from a real device's dump. Buttons are worked out from its HID report, and the
# peak torque is a third party's figure. None of this has been tried on a real G29.
version: 1
name: Logitech G29
usb_id: 046d:c24f
drive: geared
peak_torque_nm: 2.1
rotation_deg: 900
update_rate: 125      # the in-tree driver sends every play to the device at once

steer: ABS_X
throttle: ABS_Z
brake: ABS_RZ
clutch: ABS_Y
pedals_rest_at: maximum

shift_up: 292         # right paddle
shift_down: 293       # left paddle
gears: [300, 301, 302, 303, 704, 705]
reverse: 706
handbrake: 290        # circle
starter: 711          # the button in the red dial
reset: 296            # Share
pause: 297            # Options
arm: 712              # PS
