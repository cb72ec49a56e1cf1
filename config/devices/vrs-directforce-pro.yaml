# VRS DirectForce Pro, on universal-pidff. It has no buttons. The peak torque is the higher of a third
# party's figures, so that the real torque errs low.
version: 1
name: VRS DirectForce Pro
confidence: documented
usb_id: 0483:a355
drive: direct
peak_torque_nm: 20
update_rate: 500
steer: ABS_X
