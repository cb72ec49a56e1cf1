# Fanatec CSL DD, DD Pro and ClubSport DD, on hid-fanatecff. They share an id, so the torque is
# unknown. Buttons are worked out from the driver's default mapping; the pedals are inferred.
version: 1
name: Fanatec CSL DD, DD Pro or ClubSport DD
confidence: inferred
usb_id: 0eb7:0020
drive: direct
rotation_deg: 1080
update_rate: 500

steer: ABS_X
throttle: {input: -ABS_Z, confirmed: false}
brake: {input: -ABS_RZ, confirmed: false}
clutch: {input: -ABS_Y, confirmed: false}
shift_up: 292
shift_down: 293
gears: [301, 302, 303, 657, 658, 659, 660]
reverse: 300
