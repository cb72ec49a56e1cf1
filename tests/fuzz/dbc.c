// A DBC file, and perhaps a map for it. Each mapped message is then sent and received.
#include "can/field.h"
#include "can/map.h"
#include "can/traffic.h"
#include "fuzz.h"

#include <string.h>

static void exchange(const CanRoute *route, int fill) {
    Signals signals = {.speed = (float)fill, .gear = fill % 7};
    CanReception reception = {0};
    Problem why;
    for (int sequence = 0; sequence < 4; sequence++) {
        CanFrame frame;
        traffic_compose(route, &signals, (uint64_t)sequence, &frame);
        if (sequence == 3)
            memset(frame.wire.data, fill, sizeof frame.wire.data);
        if (route->direction == CAN_RECEIVE)
            traffic_accept(route, &frame.wire, sequence, &reception, &why);
    }
}

bool fuzz_dbc(Bytes input) {
    const char *dbc = put_file("./ecu.dbc", take_part(&input));
    CanPlan plan = {.cycle_ms = 10, .timeout_ms = 100};
    Problem problem;
    bool ok = input.size
                  ? map_read(put_file("./map.yaml", input), NULL, &plan, &problem)
                  : dbc_read(dbc, &plan.dbc, &problem) && plan_from_attributes(&plan, &problem);
    for (int i = 0; ok && i < plan.dbc.messages; i++)
        for (int k = 0; k < plan.dbc.message[i].signals; k++)
            field_check(&plan.dbc.message[i], &plan.dbc.message[i].signal[k], &problem);
    for (int i = 0; ok && i < plan.routes; i++) {
        exchange(&plan.route[i], 0);
        exchange(&plan.route[i], 0xFF);
    }
    plan_free(&plan);
    return ok;
}
