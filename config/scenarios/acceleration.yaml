version: 1
about: Full throttle from rest
manoeuvre:
  kind: acceleration
  pedal: 1
plot: [acceleration.x, engine_rpm, slip_ratio]
