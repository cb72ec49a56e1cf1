# Thrustmaster T248 and T128, on hid-tmff2. Oversteer and the driver disagree on the pedals' roles.
version: 1
name: Thrustmaster T248 or T128
confidence: inferred
usb_id: 044f:b696
drive: belt
rotation_deg: 900
update_rate: 100

steer: ABS_X
throttle: {input: -ABS_RZ, confirmed: false}
brake: {input: -ABS_Y, confirmed: false}
clutch: {input: -ABS_THROTTLE, confirmed: false}
