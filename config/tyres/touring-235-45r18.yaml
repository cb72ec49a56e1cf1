# A 235/45R18 tyre of low rolling resistance. An estimate, and no fit to a measurement.
version: 1
extends: sport-205-45r17
unloaded_radius: 0.334
fnomin: 5200
nompres: 280000
inflpres: 280000
vertical_stiffness: 290000
longitudinal_stiffness: 400000
lateral_stiffness: 180000
yaw_stiffness: 5500
pdx1: 1.04
pdy1: 0.93
pky1: -21
qsy1: 0.0072
qsy3: 0.0005
