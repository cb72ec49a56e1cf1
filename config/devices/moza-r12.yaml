# Moza R12, taken to be wired as an R5. The peak torque is a third party's figure.
version: 1
extends: moza-r5
name: Moza R12
usb_id: [346e:0006, 346e:0016]
peak_torque_nm: 12
