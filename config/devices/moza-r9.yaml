# Moza R9, taken to be wired as an R5. The peak torque is a third party's figure.
version: 1
extends: moza-r5
name: Moza R9
usb_id: [346e:0002, 346e:0012]
peak_torque_nm: 9
