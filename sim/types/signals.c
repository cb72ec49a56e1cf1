#include "signals.h"

// clang-format off
#define SHAPE_SCALAR {1, {NULL}}
#define SHAPE_VECTOR {3, {"x", "y", "z"}}
#define SHAPE_QUATERNION {4, {"w", "x", "y", "z"}}
#define SHAPE_WHEELS {4, {"fl", "fr", "rl", "rr"}}
// clang-format on

#define SIGNAL_ROW(name, type, shape, unit, meaning) \
    {#name, SIGNAL_##type, SHAPE_##shape, unit, meaning, offsetof(Signals, name)},
const SignalInfo signal_table[SIGNAL_COUNT] = {SIGNALS(SIGNAL_ROW)};

double signal_real(const Signals *signals, const SignalInfo *info, int index) {
    const void *member = (const char *)signals + info->offset;
    if (info->type == SIGNAL_FLOAT)
        return ((const float *)member)[index];
    return ((const double *)member)[index];
}

int64_t signal_whole(const Signals *signals, const SignalInfo *info, int index) {
    const void *member = (const char *)signals + info->offset;
    if (info->type == SIGNAL_BOOL)
        return ((const bool *)member)[index];
    if (info->type == SIGNAL_LONG)
        return ((const int64_t *)member)[index];
    return ((const int32_t *)member)[index];
}

const char *signal_type_name(SignalType type) {
    static const char *const name[] = {
        [SIGNAL_BOOL] = "bool",  [SIGNAL_INT] = "int",       [SIGNAL_STATE] = "int",
        [SIGNAL_LONG] = "int64", [SIGNAL_FLOAT] = "float32", [SIGNAL_DOUBLE] = "float64"};
    return name[type];
}
