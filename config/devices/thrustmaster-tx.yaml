# Thrustmaster TX, on hid-tmff2, whose support is experimental. The pedals' polarity is inferred.
version: 1
name: Thrustmaster TX
confidence: inferred
usb_id: 044f:b669
drive: belt
rotation_deg: 900
update_rate: 100

steer: ABS_X
throttle: {input: -ABS_Z, confirmed: false}
brake: {input: -ABS_RZ, confirmed: false}
clutch: {input: -ABS_Y, confirmed: false}
