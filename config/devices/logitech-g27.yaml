# Logitech G27. It differs from a G25 in its reverse gear.
version: 1
extends: logitech-g25
name: Logitech G27
usb_id: 046d:c29b
reverse: 710
