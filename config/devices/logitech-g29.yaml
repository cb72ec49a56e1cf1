# Logitech G29 with its switch at PS3, on the in-tree driver. Axes and ranges are from a real device's
# dump, and buttons from its HID report. The peak torque is a third party's figure.
version: 1
extends: logitech-g25
name: Logitech G29
confidence: measured
usb_id: 046d:c24f

handbrake: 290            # circle
automatic: 291            # triangle
boost: 288                # cross
cruise: 707               # plus
starter: 711              # the button in the red dial
reset: 296                # Share
pause: 297                # Options
arm: 712                  # PS
indicator_left: ABS_HAT0X-
indicator_right: ABS_HAT0X+
headlights: ABS_HAT0Y-
hazard: ABS_HAT0Y+
