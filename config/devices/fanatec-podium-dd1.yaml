# Fanatec Podium DD1; the driver's support is experimental. The peak torque is a third party's figure.
version: 1
extends: fanatec-csl-dd
name: Fanatec Podium DD1
usb_id: 0eb7:0006
peak_torque_nm: 20
