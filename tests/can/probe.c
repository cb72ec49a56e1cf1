// can_probe MAP: the product's frames without a bus, which many kernels lack. It reads lines:
//   set SIGNAL VALUE
//   send MESSAGE SEQUENCE       prints the id, FD or not, the flags and the data
//   receive MESSAGE MS HEX      prints the verdict and the controls held
//   wait MESSAGE MS             the same, without a frame
#include "can/map.h"
#include "can/traffic.h"
#include "clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const CanRoute *route_named(const CanPlan *plan, const char *name) {
    for (int i = 0; i < plan->routes; i++)
        if (strcmp(plan->route[i].message->name, name) == 0)
            return &plan->route[i];
    abort();
}

static void print_frame(const CanRoute *route, const Signals *signals, uint64_t sequence) {
    CanFrame frame;
    traffic_compose(route, signals, sequence, &frame);
    printf("%u %d %d ", frame.wire.can_id, frame.fd, frame.wire.flags);
    for (int i = 0; i < frame.wire.len; i++)
        printf("%02x", frame.wire.data[i]);
    printf("\n");
}

static void print_reception(const CanRoute *route, CanReception *reception, int64_t now,
                            const char *hex) {
    static const char *const words[FRAME_VERDICTS] = {"accepted", "first",   "length",
                                                      "checksum", "counter", "range"};
    struct canfd_frame frame = {.len = (uint8_t)(strlen(hex) / 2)};
    for (int i = 0; i < frame.len; i++)
        frame.data[i] = (uint8_t)strtol((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    Problem why;
    printf("%s", *hex ? words[traffic_accept(route, &frame, now, reception, &why)] : "none");
    traffic_expire(reception, now);
    for (ControlId id = 0; id < CONTROL_COUNT; id++)
        if (controls_given(&reception->controls, id))
            printf(" %s=%.9g", control_table[id].name, reception->controls.value[id]);
    printf("\n");
}

int main(int count, char **argument) {
    static CanReception reception[256];
    static CanPlan plan = {.cycle_ms = 10, .timeout_ms = 100};
    Problem problem = {"can_probe takes a map", ""};
    if (count != 2 || !map_read(argument[1], NULL, &plan, &problem)) {
        fprintf(stderr, "%s\n", problem.text);
        return 2;
    }
    Signals signals = {0};
    for (char line[512]; fgets(line, sizeof line, stdin);) {
        char verb[16] = "", name[64] = "", number[64] = "", hex[129] = "";
        sscanf(line, "%15s %63s %63s %128s", verb, name, number, hex);
        double value = strtod(number, NULL);
        SignalRef signal;
        if (strcmp(verb, "set") == 0 && signal_find(name, false, &signal, NULL)) {
            signal_set(&signals, signal, value);
            continue;
        }
        const CanRoute *route = route_named(&plan, name);
        if (strcmp(verb, "send") == 0)
            print_frame(route, &signals, (uint64_t)value);
        else
            print_reception(route, &reception[route - plan.route], (int64_t)value * MILLISECOND,
                            hex);
    }
    return 0;
}
