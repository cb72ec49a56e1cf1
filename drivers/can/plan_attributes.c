// The plan that a DBC gives by itself, through Trackrod's attributes.
#include "can/plan.h"

#include <math.h>
#include <strings.h>

static bool fail_at(const CanPlan *plan, int line, Problem *problem) {
    return problem_prefix(problem, "%s:%d: ", plan->dbc.path, line);
}

static bool add_check(CanRoute *route, const DbcSignal *field, Problem *problem) {
    const DbcMessage *message = route->message;
    if (strcasecmp(field->check.text, "counter") == 0)
        return plan_counter(route, field, message->counter_max, problem);
    return plan_checksum(route, field, field->check.text, message->data_id, 2, problem);
}

static bool add_message(CanPlan *plan, const DbcMessage *message, CanDirection direction,
                        Problem *problem) {
    CanRoute *route = NULL;
    for (int i = 0; i < message->signals; i++) {
        const DbcSignal *field = &message->signal[i];
        const DbcText *target = direction == CAN_SEND ? &field->send : &field->receive;
        if (!target->text)
            continue;
        route = route ? route : plan_add_route(plan, message, direction, problem);
        CanScaling by_unit = {.scale = NAN, .offset = NAN};
        if (!route || !plan_bind(plan, route, field, target->text, by_unit, problem))
            return fail_at(plan, target->line, problem);
    }
    for (int i = 0; route && i < message->signals; i++)
        if (message->signal[i].check.text && !add_check(route, &message->signal[i], problem))
            return fail_at(plan, message->signal[i].check.line, problem);
    return !route || plan_finish(plan, route, problem) || fail_at(plan, message->line, problem);
}

bool plan_from_attributes(CanPlan *plan, Problem *problem) {
    for (int i = 0; i < plan->dbc.messages; i++)
        if (!add_message(plan, &plan->dbc.message[i], CAN_SEND, problem) ||
            !add_message(plan, &plan->dbc.message[i], CAN_RECEIVE, problem))
            return false;
    return true;
}
