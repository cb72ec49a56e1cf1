// What `trackrod check` says of a DBC or a map.
#include "can/field.h"
#include "can/load.h"
#include "can/map.h"

#include <stdio.h>
#include <string.h>

static bool is_dbc(const char *path) {
    return word_index(".dbc", strrchr(path, '.')) == 0;
}

bool can_is_file(const char *path) {
    return is_dbc(path) || (word_index(".yaml|.yml", strrchr(path, '.')) >= 0 && map_is_one(path));
}

static void print_route(const CanRoute *route) {
    const DbcMessage *message = route->message;
    bool sent = route->direction == CAN_SEND;
    printf("  %s 0x%0*X %s, %s%s %g ms%s%s:", sent ? "send" : "receive", message->extended ? 8 : 3,
           message->id, message->name, dbc_is_fd(message) ? "FD, " : "",
           sent ? "every" : "time-out", sent ? route->cycle_ms : route->timeout_ms,
           route->counter ? ", counter" : "", route->checksum ? ", checksum" : "");
    for (const CanBinding *at = route->binding; at < route->binding + route->bindings; at++) {
        if (at->constant) {
            printf(" %s=%g", at->field->name, field_decode(at->field, at->bits));
            continue;
        }
        const SignalInfo *info = &signal_table[at->signal.id];
        printf(" %s", sent ? info->name : control_table[at->control].name);
        if (sent && info->shape.count > 1)
            printf(".%s", info->shape.part[at->signal.element]);
        if (at->pairings == 0 && at->scale != 1)
            printf("×%g", at->scale);
    }
    printf("\n");
}

static void print_summary(const char *path, const CanPlan *plan) {
    const Dbc *dbc = &plan->dbc;
    const DbcMessage *end = dbc->message + dbc->messages;
    int signals = 0, fd = 0, extended = 0;
    for (const DbcMessage *message = dbc->message; message < end; message++) {
        signals += message->signals;
        fd += dbc_is_fd(message);
        extended += message->extended;
    }
    printf("%s: %s, ok: %d messages (%d FD, %d extended), %d signals; %d messages mapped\n", path,
           is_dbc(path) ? "DBC" : "CAN map", dbc->messages, fd, extended, signals, plan->routes);
    for (int i = 0; i < plan->routes; i++)
        print_route(&plan->route[i]);
    Problem why;
    for (const DbcMessage *message = dbc->message; is_dbc(path) && message < end; message++)
        for (int i = 0; i < message->signals; i++)
            if (!field_check(message, &message->signal[i], &why))
                printf("  line %d cannot be mapped: %s\n", message->signal[i].line, why.text);
}

bool can_check_file(const char *path, Problem *problem) {
    Document defaults;
    CanPlan plan;
    document_init(&defaults, Rig_table());
    bool ok =
        can_plan_load(&defaults, &plan, problem) &&
        (is_dbc(path) ? dbc_read(path, &plan.dbc, problem) && plan_from_attributes(&plan, problem)
                      : map_read(path, NULL, &plan, problem));
    if (ok)
        print_summary(path, &plan);
    plan_free(&plan);
    document_free(&defaults);
    return ok;
}

bool can_check_rig(const Document *rig, Problem *problem) {
    CanPlan plan;
    bool ok = can_plan_load(rig, &plan, problem);
    plan_free(&plan);
    return ok;
}
