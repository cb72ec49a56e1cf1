// A torque converter, with the clutch across it. The pump takes a torque that grows with the square
// of its speed; the stator adds to what the turbine gets (Kotwicki, SAE 820393, in curve form).
#include "vehicle/powertrain.h"

#include <math.h>

static const double locking_time = 0.5, unlocking_time = 0.05; // s
static const double lock_hysteresis = 0.85;

void converter_couple(const Powertrain *powertrain, PowertrainState *state, PowertrainWork *work) {
    const ConverterParameters *converter = &powertrain->gearbox.converter;
    double pump = state->engine_speed, turbine = work->ratio * work->axle_speed;
    // On the overrun the turbine pumps, and nothing is multiplied. Turned backwards, it counts as
    // held.
    double faster = greater(pump, turbine);
    double ratio = lesser(pump, turbine) / (faster + 1e-9);
    work->pump_capacity =
        powertrain->pump_factor * curve_at(&converter->capacity, ratio) * faster * faster;
    if (pump > turbine)
        work->torque_ratio =
            lesser(curve_at(&converter->torque_ratio, ratio), 1 / greater(ratio, 0.1));

    double threshold = greater(converter->lock_up, 1.4 * powertrain->engine.idle);
    bool locks = work->running && state->gear > 1 &&
                 turbine > threshold * (state->lock_up > 0 ? lock_hysteresis : 1);
    state->lock_up =
        clamp(state->lock_up + work->dt / (locks ? locking_time : -unlocking_time), 0, 1);
    double bridged =
        state->lock_up * ramp(turbine, powertrain->engine.idle, lock_hysteresis * threshold);
    // In a shift the gearbox's own clutch slips, in series with all this.
    work->clutch_capacity =
        lesser(work->pump_capacity + bridged * powertrain->clutch.capacity, work->shift_limit);
    work->pump_capacity = lesser(work->pump_capacity, work->clutch_capacity);
    work->clutch_pedal = 0;
}
