# The same on universal-pidff, which passes the shifter's buttons on. Their codes are worked out.
version: 1
extends: moza-r9
driver: hid_universal_pidff
gears: [721, 722, 723, 724, 725, 726, 727]
reverse: 720
