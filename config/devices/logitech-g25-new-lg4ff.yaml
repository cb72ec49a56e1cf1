# The same on the new-lg4ff driver, which keeps only the newest force and sends it every 2 ms.
version: 1
extends: logitech-g25
driver: hid_logitech_new
update_rate: 500
play_each_update: false
