version: 1
about: Double lane change at 80 km/h (ISO 3888-1)
manoeuvre:
  kind: lane_change
  course: iso_3888_1
  speed: 22.2222
plot: [steer, acceleration.y, angular_velocity.z]
