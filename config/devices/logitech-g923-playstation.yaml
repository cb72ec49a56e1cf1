# Logitech G923 for PlayStation, on new-lg4ff. Axes and paddles are from that driver and Oversteer.
# Its gears are probably a G29's, which is unconfirmed. The peak torque is a third party's figure.
version: 1
extends: logitech-g25
name: Logitech G923 for PlayStation
confidence: inferred
usb_id: 046d:c266
peak_torque_nm: 2.3
update_rate: 500
play_each_update: false
