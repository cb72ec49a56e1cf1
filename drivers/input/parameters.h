// How a device is recognised and wired. Device differences are data: see config/devices.
#pragma once

#include "parameter.h"

typedef enum { BACKEND_EVDEV, BACKEND_SDL, BACKEND_GAMEPAD } Backend;
typedef enum { BASE_UNKNOWN, BASE_GEARED, BASE_BELT, BASE_DIRECT } BaseDrive;
typedef enum { SIGN_UNCONFIRMED, SIGN_NORMAL, SIGN_REVERSED } ForceSign;
typedef enum { STEERING_RIM, STEERING_STICK } SteeringStyle;

// clang-format off
#define AXIS_PARAMETERS(P, G) \
    P(TEXT,  input,     ONE,      "",     0, 0,   "An [input](wheel.md#inputs); it may stand alone in place of the whole group") \
    P(FLAG,  confirmed, ONE,      "true", 0, 0,   "If false, the input is ignored until `calibrate` has checked it") \
    P(REAL,  from,      ONE,      "0",    0, 1,   "Where along the input the travel begins") \
    P(REAL,  to,        ONE,      "1",    0, 1,   "Where it ends; lower it for a load cell that is too stiff") \
    P(REAL,  dead_zone, ONE,      "0",    0, 0.5, "Share of the travel that is ignored: at a pedal's top, or at the centre of steering") \
    P(CURVE, curve,     BY_PEDAL, "[[0, 0], [1, 1]]", 0, 1, "Output against travel")

#define AXIS_ACTIONS(A, with) \
    A(with, steer,     STEER,     "Rises to the right") \
    A(with, throttle,  THROTTLE,  "The same keys as `steer`") \
    A(with, brake,     BRAKE,     "The same") \
    A(with, clutch,    CLUTCH,    "The same") \
    A(with, handbrake, HANDBRAKE, "The same")

#define BUTTON_ACTIONS(A, with) \
    A(with, steer_left,      STEER_LEFT,      "Steers while held") \
    A(with, steer_right,     STEER_RIGHT,     "Steers while held") \
    A(with, shift_up,        SHIFT_UP,        "Paddle") \
    A(with, shift_down,      SHIFT_DOWN,      "Paddle") \
    A(with, park,            PARK,            "Selects P") \
    A(with, automatic,       AUTOMATIC,       "Selects D, and gives the gears back to automatic shifting") \
    A(with, starter,         STARTER,         "Cranks while held") \
    A(with, boost,           BOOST,           "Push-to-pass while held") \
    A(with, cruise,          CRUISE,          "Holds the present speed, or ends that") \
    A(with, headlights,      HEADLIGHTS,      "Off, dipped, main in turn") \
    A(with, indicator_left,  INDICATOR_LEFT,  "On or off") \
    A(with, indicator_right, INDICATOR_RIGHT, "On or off") \
    A(with, hazard,          HAZARD,          "On or off") \
    A(with, reset,           RESET,           "Back to the start") \
    A(with, pause,           PAUSE,           "Pauses and resumes") \
    A(with, autopilot,       AUTOPILOT,       "Hands the car to the autopilot") \
    A(with, arm,             ARM,             "Arms the force, and clears a fault") \
    A(with, disarm,          DISARM,          "Ends the force") \
    A(with, estop,           ESTOP,           "Emergency stop; losing its device is a fault too") \
    A(with, reverse,         REVERSE,         "Held by an H-shifter in reverse")

#define AXIS_ROW(G, name, ID, meaning) G(AxisParameters, name, NULL, meaning)
#define BUTTON_ROW(P, name, ID, meaning) P(TEXT, name, ONE, "", 0, 0, meaning)
#define DEVICE_PARAMETERS(P, G) \
    P(TEXT,   name,         ONE,      "",    0,  0,    "For people; the device's own if empty") \
    P(CHOICE, confidence,   ONE,      "own|measured|documented|inferred", 0, 0, "How sure a profile is: from a real device's dump, from drivers and other programs, or partly guessed") \
    P(TEXT,   usb_id,       ONE,      "",    0,  0,    "Vendor and product, such as 046d:c24f; or a list of them") \
    P(TEXT,   device_name,  ONE,      "",    0,  0,    "Part of the name that `trackrod devices` shows") \
    P(TEXT,   serial,       ONE,      "",    0,  0,    "Serial number or port, to tell two alike apart") \
    P(TEXT,   driver,       ONE,      "",    0,  0,    "Kernel module that the profile is for; any if empty") \
    P(CHOICE, backend,      ONE,      "evdev|sdl|gamepad", 0, 0, "Read directly, as an SDL joystick, or as an SDL game controller") \
    P(CHOICE, steering,     ONE,      "rim|stick", 0, 0, "A rim steers 1:1; a stick steers less the faster the car goes") \
    P(REAL,   rotation,     DEG,      "900", 40, 3000, "Of a rim from stop to stop, unless the kernel driver reports it") \
    P(CHOICE, drive,        ONE,      "unknown|geared|belt|direct", 0, 0, "An unknown or direct-drive base gets no force while its sign is unconfirmed") \
    P(CHOICE, force_sign,   ONE,      "unconfirmed|normal|reversed", 0, 0, "Which way a positive level turns the rim; `calibrate` finds out") \
    P(REAL,   peak_torque,  NM_NAMED, "0",   0,  100,  "At full scale; 0 if unknown, which limits the base to a fifth of full scale") \
    P(WHOLE,  update_rate,  HZ,       "100", 50, 1000, "Force updates that the kernel driver takes without a backlog") \
    P(FLAG,   play_each_update, ONE,  "false", 0, 0,   "Otherwise the effect is played again every third of its length") \
    P(FLAG,   own_damper,   ONE,      "true", 0, 0,    "Leaves `feedback.damping` to the base's damper effect, if it has one") \
    P(REAL,   bite,         ONE,      "0",   0,  0.95, "Clutch pedal travel at which the clutch begins to grip; 0 for the car's own") \
    AXIS_ACTIONS(AXIS_ROW, G) \
    BUTTON_ACTIONS(BUTTON_ROW, P) \
    P(TEXT,   gears,        ONE,      "",    0,  0,    "List of the inputs that an H-shifter holds, first gear first")
// clang-format on

PARAMETER_STRUCT(AxisParameters, AXIS_PARAMETERS)
PARAMETER_STRUCT(DeviceParameters, DEVICE_PARAMETERS)
