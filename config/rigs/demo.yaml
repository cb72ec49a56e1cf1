# The autopilot laps the club circuit until a driver presses a pedal.
version: 1
vehicle: roadster
track: club
autopilot: true
