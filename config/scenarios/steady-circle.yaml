version: 1
about: Steady-state circular driving at constant radius (ISO 4138)
manoeuvre:
  kind: steady_circle
  radius: 100
  direction: left
