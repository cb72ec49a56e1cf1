# Fanatec ClubSport handbrake on its USB adapter. It has one axis, of unconfirmed polarity.
version: 1
name: Fanatec ClubSport handbrake
confidence: inferred
usb_id: 0eb7:1a93
handbrake: {input: ABS_X, confirmed: false}
