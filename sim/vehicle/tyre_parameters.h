// A tyre, under the names that Magic Formula 6.1 property files use.
#pragma once

#include "parameter.h"

typedef enum {
    FORMULA_PACEJKA,
    FORMULA_MF61,
    FORMULA_MF62,
    FORMULA_MF52,
    FORMULA_PAC2002
} TyreFormula;
typedef enum { TYRE_LEFT, TYRE_RIGHT, TYRE_SYMMETRIC } TyreSide;

static inline bool formula_is_older(int formula) {
    return formula == FORMULA_MF52 || formula == FORMULA_PAC2002;
}

// A coefficient means little alone, so its range is wide; tyre_check judges what they give
// together.
#define COEFFICIENT(P, name, meaning) P(REAL, name, ONE, "0", -1e6, 1e6, meaning)
#define ESSENTIAL(P, name, meaning) P(REAL, name, ONE, REQUIRED, -1e6, 1e6, meaning)
#define VALIDITY(P, name, unit, meaning) P(REAL, name, unit, "0", -1e12, 1e12, meaning)
#define SIGNED_SCALE(P, name, meaning) P(REAL, name, ONE, "1", -10, 10, "Scales " meaning)
#define SCALE(P, name, meaning) P(REAL, name, ONE, "1", 0, 10, "Scales " meaning)
#define NONZERO_SCALE(P, name, meaning) P(REAL, name, ONE, "1", 0.01, 10, "Scales " meaning)

// clang-format off
#define TYRE_NUMBERS(P) \
    P(REAL, unloaded_radius,        M,          REQUIRED, 0.1, 1.5,  "Free radius, UNLOADED_RADIUS in a .tir file") \
    P(REAL, fnomin,                 N,          REQUIRED, 100, 1e5,  "Nominal load, FNOMIN in a .tir file") \
    P(REAL, nompres,                PA,         "220000", 2e4, 2e6,  "Nominal pressure") \
    P(REAL, longvl,                 M_PER_S,    "16.7",   1,   100,  "Speed of the measurements") \
    P(REAL, vxlow,                  M_PER_S,    "1",      0.1, 10,   "Below this speed the forces that need rolling fade out") \
    P(REAL, vertical_stiffness,     N_PER_M,    REQUIRED, 2e4, 5e6,  "Radial spring") \
    P(REAL, vertical_damping,       NS_PER_M,   "200",    0,   2e4,  "Radial damper") \
    P(REAL, longitudinal_stiffness, N_PER_M,    "300000", 0,   1e9,  "Carcass spring; slip stiffness over this is the relaxation length. 0 takes it from ptx1, or estimates it") \
    P(REAL, lateral_stiffness,      N_PER_M,    "130000", 0,   1e9,  "Carcass spring; cornering stiffness over this is the relaxation length. 0 takes it from pty1, or estimates it") \
    P(REAL, yaw_stiffness,          NM_PER_RAD, "4000",   0,   1e6,  "Twist of the standing tyre, which gives parking torque") \
    COEFFICIENT(P, breff, "Effective radius: low-load stiffness") \
    COEFFICIENT(P, dreff, "Effective radius: peak") \
    COEFFICIENT(P, freff, "Effective radius: high-load stiffness") \
    P(REAL, q_re0, ONE, "1", 0.8, 1.2, "Effective radius: share of the free radius with no load") \
    COEFFICIENT(P, q_v1, "Effective radius: growth with spin squared") \
    COEFFICIENT(P, pfz1, "Radial spring with pressure") \
    COEFFICIENT(P, pcfx1, "Longitudinal carcass spring with load") \
    COEFFICIENT(P, pcfx2, "Longitudinal carcass spring with load squared") \
    COEFFICIENT(P, pcfx3, "Longitudinal carcass spring with pressure") \
    COEFFICIENT(P, pcfy1, "Lateral carcass spring with load") \
    COEFFICIENT(P, pcfy2, "Lateral carcass spring with load squared") \
    COEFFICIENT(P, pcfy3, "Lateral carcass spring with pressure") \
    COEFFICIENT(P, pcmz1, "Twisting spring with pressure") \
    COEFFICIENT(P, ptx1, "Relaxation length of Fx over radius") \
    COEFFICIENT(P, ptx2, "Relaxation length of Fx with load") \
    COEFFICIENT(P, ptx3, "Relaxation length of Fx: exponent with load") \
    COEFFICIENT(P, pty1, "Greatest relaxation length of Fy over radius") \
    COEFFICIENT(P, pty2, "Load, over nominal, of the greatest relaxation length of Fy") \
    ESSENTIAL(P, pcx1, "Fx shape") \
    ESSENTIAL(P, pdx1, "Fx friction") \
    COEFFICIENT(P, pdx2, "Fx friction with load") \
    COEFFICIENT(P, pdx3, "Fx friction with inclination") \
    COEFFICIENT(P, pex1, "Fx curvature") \
    COEFFICIENT(P, pex2, "Fx curvature with load") \
    COEFFICIENT(P, pex3, "Fx curvature with load squared") \
    COEFFICIENT(P, pex4, "Fx curvature while driving") \
    ESSENTIAL(P, pkx1, "Slip stiffness over load") \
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
    COEFFICIENT(P, rbx1, "Combined Fx slope; 0 for a friction ellipse") \
    COEFFICIENT(P, rbx2, "Combined Fx slope with slip ratio") \
    COEFFICIENT(P, rbx3, "Combined Fx slope with inclination") \
    COEFFICIENT(P, rcx1, "Combined Fx shape") \
    COEFFICIENT(P, rex1, "Combined Fx curvature") \
    COEFFICIENT(P, rex2, "Combined Fx curvature with load") \
    COEFFICIENT(P, rhx1, "Combined Fx shift") \
    ESSENTIAL(P, pcy1, "Fy shape") \
    ESSENTIAL(P, pdy1, "Fy friction") \
    COEFFICIENT(P, pdy2, "Fy friction with load") \
    COEFFICIENT(P, pdy3, "Fy friction with inclination") \
    COEFFICIENT(P, pey1, "Fy curvature") \
    COEFFICIENT(P, pey2, "Fy curvature with load") \
    COEFFICIENT(P, pey3, "Fy curvature by direction") \
    COEFFICIENT(P, pey4, "Fy curvature with inclination") \
    COEFFICIENT(P, pey5, "Fy curvature with inclination squared") \
    ESSENTIAL(P, pky1, "Greatest cornering stiffness over nominal load; negative in ISO axes, unless pky2 or pky4 is") \
    ESSENTIAL(P, pky2, "Load, over nominal, of the greatest cornering stiffness") \
    COEFFICIENT(P, pky3, "Cornering stiffness with inclination") \
    P(REAL, pky4, ONE, "2", -1e6, 1e6, "Cornering stiffness curvature") \
    COEFFICIENT(P, pky5, "Load of the greatest cornering stiffness with inclination") \
    COEFFICIENT(P, pky6, "Camber stiffness") \
    COEFFICIENT(P, pky7, "Camber stiffness with load") \
    COEFFICIENT(P, phy1, "Fy horizontal shift") \
    COEFFICIENT(P, phy2, "Fy horizontal shift with load") \
    COEFFICIENT(P, phy3, "Fy horizontal shift with inclination; mf52 and pac2002 have it for pky6 and pky7") \
    COEFFICIENT(P, pvy1, "Fy vertical shift") \
    COEFFICIENT(P, pvy2, "Fy vertical shift with load") \
    COEFFICIENT(P, pvy3, "Fy vertical shift with inclination") \
    COEFFICIENT(P, pvy4, "Fy vertical shift with inclination and load") \
    COEFFICIENT(P, ppy1, "Cornering stiffness with pressure") \
    COEFFICIENT(P, ppy2, "Load of the greatest cornering stiffness with pressure") \
    COEFFICIENT(P, ppy3, "Fy friction with pressure") \
    COEFFICIENT(P, ppy4, "Fy friction with pressure squared") \
    COEFFICIENT(P, ppy5, "Camber stiffness with pressure") \
    COEFFICIENT(P, rby1, "Combined Fy slope; 0 for a friction ellipse") \
    COEFFICIENT(P, rby2, "Combined Fy slope with slip angle") \
    COEFFICIENT(P, rby3, "Combined Fy slope shift") \
    COEFFICIENT(P, rby4, "Combined Fy slope with inclination") \
    COEFFICIENT(P, rcy1, "Combined Fy shape") \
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
    COEFFICIENT(P, qsx1, "Overturning offset") \
    COEFFICIENT(P, qsx2, "Overturning with inclination") \
    COEFFICIENT(P, qsx3, "Overturning with Fy") \
    COEFFICIENT(P, qsx4, "Overturning curve: peak") \
    COEFFICIENT(P, qsx5, "Overturning curve: shape with load") \
    COEFFICIENT(P, qsx6, "Overturning curve: slope with load") \
    COEFFICIENT(P, qsx7, "Overturning curve: inclination") \
    COEFFICIENT(P, qsx8, "Overturning curve: shape with Fy") \
    COEFFICIENT(P, qsx9, "Overturning curve: slope with Fy") \
    COEFFICIENT(P, qsx10, "Overturning with inclination and load") \
    COEFFICIENT(P, qsx11, "Overturning with inclination: slope with load") \
    COEFFICIENT(P, qsx12, "Overturning with inclination squared") \
    COEFFICIENT(P, qsx13, "Overturning arm of Fy") \
    COEFFICIENT(P, qsx14, "Overturning arm of Fy with inclination") \
    COEFFICIENT(P, ppmx1, "Overturning with inclination and pressure") \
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
    SIGNED_SCALE(P, lhx, "Fx horizontal shift") \
    SIGNED_SCALE(P, lvx, "Fx vertical shift") \
    NONZERO_SCALE(P, lcy, "Fy shape") \
    NONZERO_SCALE(P, lmuy, "Fy friction") \
    SCALE(P, ley, "Fy curvature") \
    NONZERO_SCALE(P, lky, "cornering stiffness") \
    SCALE(P, lkyc, "camber stiffness") \
    SCALE(P, lkzc, "camber moment") \
    SIGNED_SCALE(P, lhy, "Fy horizontal shift") \
    SIGNED_SCALE(P, lvy, "Fy vertical shift") \
    SCALE(P, ltr, "pneumatic trail") \
    SIGNED_SCALE(P, lres, "residual moment") \
    SCALE(P, lxal, "the slip angle's effect on Fx") \
    SCALE(P, lyka, "the slip ratio's effect on Fy") \
    SIGNED_SCALE(P, lvyka, "side force from slip ratio") \
    SIGNED_SCALE(P, ls, "the arm of Fx") \
    SCALE(P, lmy, "rolling resistance") \
    SIGNED_SCALE(P, lmx, "the overturning moment") \
    SIGNED_SCALE(P, lvmx, "the overturning moment's offset") \
    SCALE(P, lgax, "inclination in Fx") \
    SCALE(P, lgay, "inclination in Fy") \
    SCALE(P, lgaz, "inclination in Mz") \
    SCALE(P, lsgkp, "the relaxation length of Fx") \
    SCALE(P, lsgal, "the relaxation length of Fy") \
    SCALE(P, lmp, "the greatest parking torque") \
    NONZERO_SCALE(P, lcz, "the radial spring") \
    NONZERO_SCALE(P, lip, "nominal pressure") \
    P(REAL, lmuv, ONE, "0", 0, 10, "Fall of friction with sliding speed over longvl") \
    VALIDITY(P, fzmin, N, "Below this load the forces shrink in proportion") \
    VALIDITY(P, fzmax, N, "Above this load the forces grow no more; 0 for no limit") \
    VALIDITY(P, kpumin, ONE, "Least slip ratio of the fit; 0 mirrors kpumax") \
    VALIDITY(P, kpumax, ONE, "Greatest slip ratio of the fit; 0 mirrors kpumin, and both 0 is no limit") \
    VALIDITY(P, alpmin, ONE, "Least slip angle of the fit, rad; 0 mirrors alpmax") \
    VALIDITY(P, alpmax, ONE, "Greatest slip angle of the fit, rad; 0 mirrors alpmin, and both 0 is no limit") \
    VALIDITY(P, cammin, ONE, "Least inclination of the fit, rad; 0 mirrors cammax") \
    VALIDITY(P, cammax, ONE, "Greatest inclination of the fit, rad; 0 mirrors cammin, and both 0 is no limit") \
    P(REAL, inflpres, PA, "220000", 2e4, 2e6, "Pressure in use") \
    VALIDITY(P, presmin, PA, "A lower pressure acts as this one") \
    VALIDITY(P, presmax, PA, "A higher pressure acts as this one; 0 for no limit")

#define TYRE_PARAMETERS(P, G) \
    P(CHOICE, formula,  ONE, "pacejka|mf61|mf62|mf52|pac2002", 0, 0, "Whose equations the coefficients are for; pacejka is version 6.1 as in his book") \
    P(CHOICE, tyreside, ONE, "left|right|symmetric", 0, 0, "The side that the coefficients describe; the other gets the mirror image. symmetric drops every asymmetry") \
    P(FLAG, friction_ellipse, ONE, "false", 0, 0, "Combines slips by a friction ellipse even where there are coefficients for it") \
    TYRE_NUMBERS(P)
// clang-format on

PARAMETER_STRUCT(TyreParameters, TYRE_PARAMETERS)
