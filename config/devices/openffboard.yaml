# OpenFFBoard, on hid-pidff. Its torque depends on the motor, and its pedals on the builder.
version: 1
name: OpenFFBoard
confidence: documented
usb_id: 1209:ffb0
drive: direct
update_rate: 500
steer: ABS_X
