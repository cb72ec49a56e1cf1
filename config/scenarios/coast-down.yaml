version: 1
about: Road load from 130 km/h in neutral (SAE J2263)
manoeuvre:
  kind: coast_down
  speed: 36.1111
plot: [speed]
