# Logitech G923 for Xbox; it needs Linux 6.12. Axes are from its driver and Oversteer, and no source
# gives its buttons. The peak torque is a third party's figure.
version: 1
extends: logitech-g920
name: Logitech G923 for Xbox
usb_id: 046d:c26e
peak_torque_nm: 2.3
shift_up: ""
shift_down: ""
gears: []
reverse: ""
