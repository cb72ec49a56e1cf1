# Logitech G25, on the in-tree driver. Axes are from the new-lg4ff driver and Oversteer. Buttons are
# worked out from GIMX's configurations, and their roles inferred. The torque is taken as a G29's.
version: 1
name: Logitech G25
confidence: documented
usb_id: 046d:c299
drive: geared
peak_torque_nm: 2.1
update_rate: 125
play_each_update: true    # or a close could strand the force

steer: ABS_X
throttle: -ABS_Z
brake: -ABS_RZ
clutch: -ABS_Y
shift_up: 292
shift_down: 293
gears: [300, 301, 302, 303, 704, 705]
reverse: 706
