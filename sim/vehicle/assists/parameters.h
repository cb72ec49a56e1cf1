#pragma once

#include "parameter.h"

typedef enum { AUTOMATIC_UNTIL_USED, AUTOMATIC_ALWAYS, AUTOMATIC_NEVER } AutomaticMode;

// clang-format off
#define ABS_PARAMETERS(P, G) \
    P(FLAG, enabled,    ONE, "false", 0,    0,   "Keeps braked wheels turning") \
    P(REAL, slip,       ONE, "0.11",  0.02, 0.5, "Slip ratio that it allows on a dry road; less on a slippery one") \
    P(FLAG, select_low, ONE, "true",  0,    0,   "Brakes both rear wheels as the one with less grip allows, for stability")

#define TRACTION_PARAMETERS(P, G) \
    P(FLAG, enabled,      ONE, "false", 0,    0,   "Cuts torque to spinning wheels") \
    P(REAL, slip,         ONE, "0.12",  0.02, 1,   "Slip ratio that it allows on a dry road; less on a slippery one") \
    P(REAL, brake_torque, NM,  "600",   0,    1e4, "The most with which it brakes a wheel that outruns its neighbour")

#define STABILITY_PARAMETERS(P, G) \
    P(FLAG, enabled,    ONE,       "false", 0,    0,  "Brakes single wheels, and cuts torque, to make the car follow the rim") \
    P(REAL, oversteer,  RAD_PER_S, "0.08",  0.01, 1,  "Excess of yaw rate that it tolerates") \
    P(REAL, understeer, RAD_PER_S, "0.4",   0.01, 5,  "Lack of yaw rate that it tolerates") \
    P(REAL, sideslip,   DEG,       "5",     1,    45, "Slip angle of the rear axle that it tolerates") \
    P(REAL, gain,       ONE,       "1",     0.1,  5,  "How hard it brakes")

#define STEER_HELPER_PARAMETERS(P, G) \
    P(FLAG, enabled,    ONE, "false", 0, 0,   "Adds to the rim's angle; it puts no force on the car") \
    P(REAL, gain,       ONE, "1",     0, 1.5, "Counter-steer for the rear axle's slip angle") \
    P(REAL, sideslip,   DEG, "2",     0, 45,  "Slip angle of the rear axle at which it begins") \
    P(REAL, front_slip, DEG, "7",     2, 90,  "It takes off steer that would slide the front tyres more than this")

#define ANTI_STALL_PARAMETERS(P, G) \
    P(FLAG, enabled, ONE, "false", 0,   0,    "Opens a manual clutch before the engine stalls") \
    P(REAL, speed,   ONE, "0.75",  0.3, 0.95, "Share of the idle speed at which the clutch is fully open")

#define AUTO_CLUTCH_PARAMETERS(P, G) \
    P(CHOICE, mode,   ONE,  "until_used|always|never", 0, 0, "Only manual and sequential gearboxes have a pedal") \
    P(REAL,   launch, REVS, "3000", 500, 20000, "Where it holds the engine in a full-throttle start")

#define AUTO_SHIFT_PARAMETERS(P, G) \
    P(CHOICE, mode,   ONE, "until_used|always|never", 0, 0, "With `always`, a paddle overrides it for 8 s") \
    P(REAL,   gentle, ONE, "0.35", 0.15, 0.98, "Where it shifts up at light throttle, from idle (0) to the limit (1)") \
    P(REAL,   urgent, ONE, "0.93", 0.15, 0.98, "The same at full throttle")

#define LIMITER_PARAMETERS(P, G) \
    P(FLAG, enabled, ONE,     "false", 0, 0,   "Cuts torque at a road speed") \
    P(REAL, speed,   M_PER_S, "69.4",  1, 150, "The limit")

#define CRUISE_PARAMETERS(P, G) \
    P(FLAG, enabled,      ONE,      "true", 0,   0, "Obeys the control `cruise`") \
    P(REAL, acceleration, M_PER_S2, "1",    0.1, 5, "With which it approaches the set speed")

#define ASSIST_PARAMETERS(P, G) \
    G(AbsParameters,         abs,          NULL, "Anti-lock brakes") \
    G(TractionParameters,    traction,     NULL, "Traction control") \
    G(StabilityParameters,   stability,    NULL, "Stability control") \
    G(SteerHelperParameters, steer_helper, NULL, "For gamepads and beginners") \
    G(AntiStallParameters,   anti_stall,   NULL, "Anti-stall") \
    G(AutoClutchParameters,  auto_clutch,  NULL, "Automatic clutch") \
    G(AutoShiftParameters,   auto_shift,   NULL, "Automatic shifting") \
    G(LimiterParameters,     limiter,      NULL, "Speed limiter") \
    G(CruiseParameters,      cruise,       NULL, "Cruise control")
// clang-format on

PARAMETER_STRUCT(AbsParameters, ABS_PARAMETERS)
PARAMETER_STRUCT(TractionParameters, TRACTION_PARAMETERS)
PARAMETER_STRUCT(StabilityParameters, STABILITY_PARAMETERS)
PARAMETER_STRUCT(SteerHelperParameters, STEER_HELPER_PARAMETERS)
PARAMETER_STRUCT(AntiStallParameters, ANTI_STALL_PARAMETERS)
PARAMETER_STRUCT(AutoClutchParameters, AUTO_CLUTCH_PARAMETERS)
PARAMETER_STRUCT(AutoShiftParameters, AUTO_SHIFT_PARAMETERS)
PARAMETER_STRUCT(LimiterParameters, LIMITER_PARAMETERS)
PARAMETER_STRUCT(CruiseParameters, CRUISE_PARAMETERS)
PARAMETER_STRUCT(AssistParameters, ASSIST_PARAMETERS)
