version: 1
about: Sine with dwell, the test of stability control (FMVSS 126)
manoeuvre:
  kind: sine_with_dwell
  speed: 22.2222
