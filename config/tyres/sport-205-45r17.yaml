# A 205/45R17 summer tyre. The coefficients are Trackrod's own, chosen for the figures in the
# comments; they are not a fit to a measured tyre. It is symmetric: no ply steer, no conicity.
version: 1

unloaded_radius: 0.308      # from the size: 17 in / 2 + 45% of 205 mm
fnomin: 3500
nompres: 200000
inflpres: 200000

vertical_stiffness: 230000
vertical_damping: 200
longitudinal_stiffness: 330000  # relaxes over 0.26 m at nominal load
lateral_stiffness: 150000       # relaxes over 0.45 m
yaw_stiffness: 4000
breff: 8
dreff: 0.26
freff: 0.06
pfz1: 0.7

# Driving and braking: friction 1.16 at 11% slip, three quarters of that when locked.
pcx1: 1.6
pdx1: 1.16
pdx2: -0.09
pex1: 0.2
pkx1: 25
pkx2: 4
ppx1: -0.35
ppx3: -0.1
rbx1: 13
rbx2: 11
rcx1: 1

# Cornering: 1,190 N for each degree at nominal load, and friction 0.98 near 8°.
pcy1: 1.35
pdy1: 0.98
pdy2: -0.1
pdy3: 1.5
pey1: -0.9
pey2: -0.2
pky1: -23
pky2: 1.8
pky3: 0.3
pky6: -0.9
pky7: -0.2
pvy3: -0.3
pvy4: -0.2
ppy1: 0.4
ppy2: 0.9
ppy3: -0.15
ppy4: -0.3
rby1: 11
rby2: 9
rcy1: 1

# Aligning: 28 mm of pneumatic trail, gone by the time the grip peaks.
qbz1: 11
qbz2: -1.5
qbz9: 20
qcz1: 1.2
qdz1: 0.09
qdz2: -0.005
qdz8: -0.12
qez1: -2
ppz1: 0.4
ssz2: 0.03

# Rolling resistance: 1.0% at rest, 1.25% at 100 km/h.
qsy1: 0.0102
qsy3: 0.0012
qsy4: 0.00005
qsy8: -0.4
