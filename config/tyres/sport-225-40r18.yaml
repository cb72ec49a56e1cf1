# A 225/40R18 summer tyre. Like the one it extends, it is an estimate and no fit to a measurement.
version: 1
extends: sport-205-45r17
unloaded_radius: 0.319
fnomin: 4500
nompres: 250000
inflpres: 250000
vertical_stiffness: 280000
longitudinal_stiffness: 380000
lateral_stiffness: 180000
yaw_stiffness: 5000
pdx1: 1.16
pdy1: 1.03
qsy1: 0.009
qsy3: 0.0008
