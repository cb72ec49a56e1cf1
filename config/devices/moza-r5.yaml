# Moza R5, on the generic driver, which loses the buttons of its shifter. Axes are from a real device's
# dump, in which no pedals were plugged in; the paddles' roles are inferred.
version: 1
name: Moza R5
confidence: inferred
usb_id: [346e:0004, 346e:0014]
drive: direct
update_rate: 500

steer: ABS_X
throttle: {input: ABS_Z, confirmed: false}
brake: {input: ABS_RZ, confirmed: false}
clutch: {input: ABS_THROTTLE, confirmed: false}
handbrake: {input: ABS_RUDDER, confirmed: false}
shift_up: 301
shift_down: 300
