# Logitech G920, on hid-logitech-hidpp. Axes are from that driver and Oversteer. Buttons are worked
# out from GIMX's configurations, and their roles inferred. The peak torque is a third party's figure.
version: 1
name: Logitech G920
confidence: documented
usb_id: 046d:c262
drive: geared
peak_torque_nm: 2.1
update_rate: 100          # with the plays, under the 200 commands a second that its endless queue drains

steer: ABS_X
throttle: -ABS_Y
brake: -ABS_Z
clutch: -ABS_RZ
shift_up: 292
shift_down: 293
gears: [300, 301, 302, 303, 704, 705]
reverse: 299
