version: 1
about: A stop from 100 km/h with the rim held straight
manoeuvre:
  kind: braking
  speed: 27.7778
  pedal: 1
plot: [acceleration.x, wheel_speed, tyre_fz]
