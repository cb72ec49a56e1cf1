// A tyre, under the names that Magic Formula 6.1 property files use.
#pragma once

#include "parameter.h"

#define COEFFICIENT(P, name, meaning) P(REAL, name, ONE, "0", -1e4, 1e4, meaning)
#define ESSENTIAL(P, name, least, most, meaning) P(REAL, name, ONE, REQUIRED, least, most, meaning)
#define SCALE(P, name, meaning) P(REAL, name, ONE, "1", 0, 10, "Scales " meaning)
#define NONZERO_SCALE(P, name, meaning) P(REAL, name, ONE, "1", 0.01, 10, "Scales " meaning)

// clang-format off
#define TYRE_NUMBERS(P) \
    P(REAL, unloaded_radius,        M,          REQUIRED, 0.1, 1.5,  "Free radius") \
    P(REAL, fnomin,                 N,          REQUIRED, 100, 1e5,  "Nominal load") \
    P(REAL, nompres,                PA,         "220000", 2e4, 2e6,  "Nominal pressure") \
    P(REAL, inflpres,               PA,         "220000", 2e4, 2e6,  "Pressure in use") \
    P(REAL, longvl,                 M_PER_S,    "16.7",   1,   100,  "Speed of the measurements") \
    P(REAL, vxlow,                  M_PER_S,    "1",      0.1, 10,   "Below this speed the forces that need rolling fade out") \
    P(REAL, vertical_stiffness,     N_PER_M,    REQUIRED, 2e4, 5e6,  "Radial spring") \
    P(REAL, vertical_damping,       NS_PER_M,   "200",    0,   2e4,  "Radial damper") \
    P(REAL, longitudinal_stiffness, N_PER_M,    "300000", 2e4, 5e6,  "Carcass spring; slip stiffness over this is the relaxation length") \
    P(REAL, lateral_stiffness,      N_PER_M,    "130000", 1e4, 5e6,  "Carcass spring; cornering stiffness over this is the relaxation length") \
    P(REAL, yaw_stiffness,          NM_PER_RAD, "4000",   0,   1e5,  "Twist of the standing tyre, which gives parking torque") \
    COEFFICIENT(P, breff, "Effective radius: low-load stiffness") \
    COEFFICIENT(P, dreff, "Effective radius: peak") \
    COEFFICIENT(P, freff, "Effective radius: high-load stiffness") \
    COEFFICIENT(P, pfz1, "Radial spring with pressure") \
    ESSENTIAL(P, pcx1, 0.5, 3, "Fx shape") \
    ESSENTIAL(P, pdx1, 0.05, 5, "Fx friction") \
    COEFFICIENT(P, pdx2, "Fx friction with load") \
    COEFFICIENT(P, pdx3, "Fx friction with inclination") \
    COEFFICIENT(P, pex1, "Fx curvature") \
    COEFFICIENT(P, pex2, "Fx curvature with load") \
    COEFFICIENT(P, pex3, "Fx curvature with load squared") \
    COEFFICIENT(P, pex4, "Fx curvature while driving") \
    ESSENTIAL(P, pkx1, 1, 200, "Slip stiffness over load") \
    COEFFICIENT(P, pkx2, "Slip stiffness with load") \
    COEFFICIENT(P, pkx3, "Slip stiffness exponent with load") \
    COEFFICIENT(P, phx1, "Fx horizontal shift") \
    COEFFICIENT(P, phx2, "Fx horizontal shift with load") \
    COEFFICIENT(P, pvx1, "Fx vertical shift") \
    COEFFICIENT(P, pvx2, "Fx vertical shift with load") \
    COEFFICIENT(P, ppx1, "Slip stiffness with pressure") \
    COEFFICIENT(P, ppx2, "Slip stiffness with pressure squared") \
    COEFFICIENT(P, ppx3, "Fx friction with pressure") \
    COEFFICIENT(P, ppx4, "Fx friction with pressure squared") \
    ESSENTIAL(P, rbx1, 0.1, 200, "Combined Fx slope") \
    COEFFICIENT(P, rbx2, "Combined Fx slope with slip ratio") \
    COEFFICIENT(P, rbx3, "Combined Fx slope with inclination") \
    ESSENTIAL(P, rcx1, 0.1, 3, "Combined Fx shape") \
    COEFFICIENT(P, rex1, "Combined Fx curvature") \
    COEFFICIENT(P, rex2, "Combined Fx curvature with load") \
    COEFFICIENT(P, rhx1, "Combined Fx shift") \
    ESSENTIAL(P, pcy1, 0.5, 3, "Fy shape") \
    ESSENTIAL(P, pdy1, 0.05, 5, "Fy friction") \
    COEFFICIENT(P, pdy2, "Fy friction with load") \
    COEFFICIENT(P, pdy3, "Fy friction with inclination") \
    COEFFICIENT(P, pey1, "Fy curvature") \
    COEFFICIENT(P, pey2, "Fy curvature with load") \
    COEFFICIENT(P, pey3, "Fy curvature by direction") \
    COEFFICIENT(P, pey4, "Fy curvature with inclination") \
    COEFFICIENT(P, pey5, "Fy curvature with inclination squared") \
    ESSENTIAL(P, pky1, -300, -1, "Greatest cornering stiffness over nominal load; negative in ISO axes") \
    ESSENTIAL(P, pky2, 0.1, 20, "Load, over nominal, of the greatest cornering stiffness") \
    COEFFICIENT(P, pky3, "Cornering stiffness with inclination") \
    P(REAL, pky4, ONE, "2", 0.1, 4, "Cornering stiffness curvature") \
    COEFFICIENT(P, pky5, "Load of the greatest cornering stiffness with inclination") \
    COEFFICIENT(P, pky6, "Camber stiffness") \
    COEFFICIENT(P, pky7, "Camber stiffness with load") \
    COEFFICIENT(P, phy1, "Fy horizontal shift") \
    COEFFICIENT(P, phy2, "Fy horizontal shift with load") \
    COEFFICIENT(P, pvy1, "Fy vertical shift") \
    COEFFICIENT(P, pvy2, "Fy vertical shift with load") \
    COEFFICIENT(P, pvy3, "Fy vertical shift with inclination") \
    COEFFICIENT(P, pvy4, "Fy vertical shift with inclination and load") \
    COEFFICIENT(P, ppy1, "Cornering stiffness with pressure") \
    COEFFICIENT(P, ppy2, "Load of the greatest cornering stiffness with pressure") \
    COEFFICIENT(P, ppy3, "Fy friction with pressure") \
    COEFFICIENT(P, ppy4, "Fy friction with pressure squared") \
    COEFFICIENT(P, ppy5, "Camber stiffness with pressure") \
    ESSENTIAL(P, rby1, 0.1, 200, "Combined Fy slope") \
    COEFFICIENT(P, rby2, "Combined Fy slope with slip angle") \
    COEFFICIENT(P, rby3, "Combined Fy slope shift") \
    COEFFICIENT(P, rby4, "Combined Fy slope with inclination") \
    ESSENTIAL(P, rcy1, 0.1, 3, "Combined Fy shape") \
    COEFFICIENT(P, rey1, "Combined Fy curvature") \
    COEFFICIENT(P, rey2, "Combined Fy curvature with load") \
    COEFFICIENT(P, rhy1, "Combined Fy shift") \
    COEFFICIENT(P, rhy2, "Combined Fy shift with load") \
    COEFFICIENT(P, rvy1, "Side force from slip ratio") \
    COEFFICIENT(P, rvy2, "Side force from slip ratio, with load") \
    COEFFICIENT(P, rvy3, "Side force from slip ratio, with inclination") \
    COEFFICIENT(P, rvy4, "Side force from slip ratio, with slip angle") \
    COEFFICIENT(P, rvy5, "Side force from slip ratio: shape") \
    COEFFICIENT(P, rvy6, "Side force from slip ratio: slope") \
    COEFFICIENT(P, qbz1, "Trail slope") \
    COEFFICIENT(P, qbz2, "Trail slope with load") \
    COEFFICIENT(P, qbz3, "Trail slope with load squared") \
    COEFFICIENT(P, qbz4, "Trail slope with inclination") \
    COEFFICIENT(P, qbz5, "Trail slope with absolute inclination") \
    COEFFICIENT(P, qbz9, "Residual moment slope") \
    COEFFICIENT(P, qbz10, "Residual moment slope with cornering stiffness") \
    COEFFICIENT(P, qcz1, "Trail shape") \
    COEFFICIENT(P, qdz1, "Peak trail over radius") \
    COEFFICIENT(P, qdz2, "Peak trail with load") \
    COEFFICIENT(P, qdz3, "Peak trail with inclination") \
    COEFFICIENT(P, qdz4, "Peak trail with inclination squared") \
    COEFFICIENT(P, qdz6, "Peak residual moment") \
    COEFFICIENT(P, qdz7, "Peak residual moment with load") \
    COEFFICIENT(P, qdz8, "Peak residual moment with inclination") \
    COEFFICIENT(P, qdz9, "Peak residual moment with inclination and load") \
    COEFFICIENT(P, qdz10, "Peak residual moment with inclination squared") \
    COEFFICIENT(P, qdz11, "Peak residual moment with inclination squared and load") \
    COEFFICIENT(P, qez1, "Trail curvature") \
    COEFFICIENT(P, qez2, "Trail curvature with load") \
    COEFFICIENT(P, qez3, "Trail curvature with load squared") \
    COEFFICIENT(P, qez4, "Trail curvature by direction") \
    COEFFICIENT(P, qez5, "Trail curvature by direction, with inclination") \
    COEFFICIENT(P, qhz1, "Trail shift") \
    COEFFICIENT(P, qhz2, "Trail shift with load") \
    COEFFICIENT(P, qhz3, "Trail shift with inclination") \
    COEFFICIENT(P, qhz4, "Trail shift with inclination and load") \
    COEFFICIENT(P, ppz1, "Peak trail with pressure") \
    COEFFICIENT(P, ppz2, "Peak residual moment with pressure") \
    COEFFICIENT(P, ssz1, "Arm of Fx") \
    COEFFICIENT(P, ssz2, "Arm of Fx with Fy") \
    COEFFICIENT(P, ssz3, "Arm of Fx with inclination") \
    COEFFICIENT(P, ssz4, "Arm of Fx with inclination and load") \
    COEFFICIENT(P, qsy1, "Rolling resistance") \
    COEFFICIENT(P, qsy2, "Rolling resistance with Fx") \
    COEFFICIENT(P, qsy3, "Rolling resistance with speed") \
    COEFFICIENT(P, qsy4, "Rolling resistance with speed to the fourth") \
    COEFFICIENT(P, qsy5, "Rolling resistance with inclination squared") \
    COEFFICIENT(P, qsy6, "Rolling resistance with inclination squared and load") \
    P(REAL, qsy7, ONE, "1", 0, 4, "Rolling resistance exponent of load") \
    P(REAL, qsy8, ONE, "0", -4, 4, "Rolling resistance exponent of pressure") \
    NONZERO_SCALE(P, lfzo, "nominal load") \
    NONZERO_SCALE(P, lcx, "Fx shape") \
    NONZERO_SCALE(P, lmux, "Fx friction") \
    SCALE(P, lex, "Fx curvature") \
    NONZERO_SCALE(P, lkx, "slip stiffness") \
    SCALE(P, lhx, "Fx horizontal shift") \
    SCALE(P, lvx, "Fx vertical shift") \
    NONZERO_SCALE(P, lcy, "Fy shape") \
    NONZERO_SCALE(P, lmuy, "Fy friction") \
    SCALE(P, ley, "Fy curvature") \
    NONZERO_SCALE(P, lky, "cornering stiffness") \
    SCALE(P, lkyc, "camber stiffness") \
    SCALE(P, lkzc, "camber moment") \
    SCALE(P, lhy, "Fy horizontal shift") \
    SCALE(P, lvy, "Fy vertical shift") \
    SCALE(P, ltr, "pneumatic trail") \
    SCALE(P, lres, "residual moment") \
    SCALE(P, lxal, "the slip angle's effect on Fx") \
    SCALE(P, lyka, "the slip ratio's effect on Fy") \
    SCALE(P, lvyka, "side force from slip ratio") \
    SCALE(P, ls, "the arm of Fx") \
    SCALE(P, lmy, "rolling resistance")
// clang-format on

#define TYRE_PARAMETERS(P, G) TYRE_NUMBERS(P)
PARAMETER_STRUCT(TyreParameters, TYRE_PARAMETERS)
