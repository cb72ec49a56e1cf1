#include "vehicle/car.h"

static const double flash_period = 60.0 / 90; // s
static const double lit_deceleration = 1.3;   // m/s² of regeneration

void lamps_light(const Car *car, CarState *state, CarWork *work) {
    const Controls *controls = &work->controls;
    bool left = controls->hazard > 0 || controls->indicator > 0;
    bool right = controls->hazard > 0 || controls->indicator < 0;
    double clock = state->assists.flash_clock + work->chassis.dt;
    state->assists.flash_clock = !left && !right        ? 0
                                 : clock < flash_period ? clock
                                                        : clock - flash_period;
    bool lit = state->assists.flash_clock < flash_period / 2;
    double regenerating = work->powertrain.regeneration * work->powertrain.ratio;
    work->lamps = (Lamps){left && lit, right && lit,
                          controls->brake > 0.02F ||
                              regenerating > lit_deceleration * car->chassis.body.mass *
                                                 car->powertrain.rolling_radius,
                          state->powertrain.gear < 0};
}
