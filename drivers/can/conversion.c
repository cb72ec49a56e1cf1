#include "can/conversion.h"

#include "units.h"
#include "words.h"

#include <string.h>

typedef struct {
    const char *si;
    double size;
    const char *spellings; // in any letter case; the octal escapes are Latin-1
} KnownUnit;

static const KnownUnit known[] = {
    {"", 0.01, "%|percent|pct"},
    {"m", 1, "m"},
    {"m", 1e-3, "mm"},
    {"m", 1e-2, "cm"},
    {"m", 1e3, "km"},
    {"s", 1, "s|sec"},
    {"s", 1e-3, "ms"},
    {"s", 1e-6, "us|µs|\265s"},
    {"s", 1e-9, "ns"},
    {"m/s", 1, "m/s|mps"},
    {"m/s", 1 / 3.6, "km/h|kph|kmh|kmph|km/hr"},
    {"m/s", 0.44704, "mph"},
    {"m/s²", 1, "m/s²|m/s\262|m/s2|m/s^2|m/s/s"},
    {"m/s²", 9.80665, "g"},
    {"rad", 1, "rad"},
    {"rad", DEGREE, "deg|degree|degrees|°|\260"},
    {"rad/s", 1, "rad/s|rad/sec"},
    {"rad/s", DEGREE, "deg/s|deg/sec|°/s|\260/s"},
    {"rad/s", RPM, "rpm|1/min|r/min|U/min"},
    {"N", 1, "N"},
    {"N", 1e3, "kN"},
    {"N·m", 1, "N·m|N\267m|Nm|N.m|N*m|N-m|N m"},
    {"N·m", 1e3, "kNm"},
    {"W", 1, "W"},
    {"W", 1e3, "kW"},
    {"kg", 1, "kg"},
    {"kg/s", 1, "kg/s"},
    {"kg/s", 1e-3, "g/s"},
    {"kg/s", 1 / 3600.0, "kg/h"},
};

static const KnownUnit *find(const char *unit) {
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (word_index(known[i].spellings, unit) >= 0)
            return &known[i];
    return NULL;
}

bool conversion_scale(const char *ours, const char *theirs, double *scale) {
    static const KnownUnit plain = {"", 1, ""};
    *scale = 1;
    if (!*theirs || word_index("-|1|none|n/a|bit|bool|enum", theirs) >= 0 ||
        strcmp(ours, theirs) == 0)
        return true;
    const KnownUnit *from = *ours ? find(ours) : &plain, *to = find(theirs);
    if (!from || !to || strcmp(from->si, to->si) != 0)
        return false;
    *scale = from->size / to->size;
    return true;
}
