# Simucube 2 Pro, on hid-pidff. Its pedals are assigned by the user.
# The peak torque is a third party's figure.
version: 1
name: Simucube 2 Pro
confidence: documented
usb_id: 16d0:0d60
drive: direct
peak_torque_nm: 25
update_rate: 500
steer: ABS_X
