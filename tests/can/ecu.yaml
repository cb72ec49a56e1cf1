version: 1
dbc: ecu.dbc
send:
  Vehicle:
    counter: Alive
    checksum: {signal: Crc, algorithm: crc8_j1850_zero, data_id: 0x1234}
    signals:
      VehSpd: speed
      YawRate: angular_velocity.z
      Lever: {name: selector, values: {P: Park, R: Reverse, D: 5}}
      Quality: Valid
      Odometer: 42
  Inertial:
    signals:
      PosX: position.x
      AccX: acceleration.x
      WheelSurfaceSpeedFrontLeftUnfiltered: {name: wheel_speed.fl, scale: 1.1}
  Paged:
    cycle_ms: 25
    signals: {Gear: gear, Revs: engine_rpm, LoadLeft: tyre_fz.fl, LoadRight: tyre_fz.fr}
receive:
  Request:
    timeout_ms: 500
    counter: Alive
    checksum: {signal: Crc, algorithm: crc8_j1850}
    signals: {Active: 1, Pedal: throttle, SetSpeed: cruise}
  Switches:
    signals:
      Lever: {name: selector, values: {P: 8, D: 5}}
      Park: handbrake
