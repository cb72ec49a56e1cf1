version: 1
about: Step steering input at 100 km/h (ISO 7401)
manoeuvre:
  kind: step_steer
  speed: 27.7778
  lateral_acceleration: 4
  direction: left
plot: [steer, roll]
