# Thrustmaster T300RS in its normal PS3 mode, on hid-tmff2. The pedals' polarity is inferred.
# The peak torque is a third party's figure.
version: 1
name: Thrustmaster T300RS
confidence: inferred
usb_id: 044f:b66e
drive: belt
peak_torque_nm: 3.9
rotation_deg: 1080
update_rate: 100

steer: ABS_X
throttle: {input: -ABS_Z, confirmed: false}
brake: {input: -ABS_RZ, confirmed: false}
clutch: {input: -ABS_Y, confirmed: false}
