#include "pilot/autopilot.h"

static const double gain = 1.5;        // pedal for each m/s
static const double trim_rate = 2;     // the same, each second
static const double coasting = 0.1;    // demand between lifting off and braking
static const double brake_share = 0.3; // a brake pedal is that much stronger than a throttle
static const double most_brake = 0.6;

void speed_hold(double wanted, double speed, double dt, double *trim, Controls *controls) {
    double error = wanted < 0 ? speed - wanted : wanted - speed;
    double demand = gain * error + *trim;
    if (demand < 1 && demand > -most_brake / brake_share)
        *trim += trim_rate * error * dt;
    controls->throttle = (float)clamp(demand, 0, 1);
    controls->brake = (float)clamp(-(demand + coasting) * brake_share, 0, most_brake);
    if (wanted < 0 && !controls_given(controls, CONTROL_SELECTOR))
        controls_give(controls, CONTROL_SELECTOR, SELECTOR_REVERSE);
    if (wanted == 0) {
        controls->throttle = 0;
        controls->brake = (float)most_brake;
    }
}
