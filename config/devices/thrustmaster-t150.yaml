# Thrustmaster T150, on t150_driver. The pedals' polarity is inferred.
version: 1
name: Thrustmaster T150
confidence: inferred
usb_id: 044f:b677
drive: belt
rotation_deg: 1080
update_rate: 100

steer: ABS_X
throttle: {input: -ABS_RZ, confirmed: false}
brake: {input: -ABS_Y, confirmed: false}
clutch: {input: -ABS_THROTTLE, confirmed: false}
