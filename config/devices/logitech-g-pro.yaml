# Logitech G PRO, on an out-of-tree driver, whose changelog gives the torque. That driver's sign is
# the opposite of the kernel's unless switched. Axes are from it and Oversteer.
version: 1
name: Logitech G PRO
confidence: documented
usb_id: [046d:c272, 046d:c268]
drive: direct
peak_torque_nm: 11
rotation_deg: 1080

steer: ABS_X
throttle: ABS_RX
brake: ABS_RY
clutch: ABS_RZ
shift_up: 292
shift_down: 293
