# Simucube 2 Sport, on hid-pidff. Its pedals are assigned by the user.
# The peak torque is a third party's figure.
version: 1
name: Simucube 2 Sport
confidence: documented
usb_id: 16d0:0d61
drive: direct
peak_torque_nm: 17
update_rate: 500
steer: ABS_X
