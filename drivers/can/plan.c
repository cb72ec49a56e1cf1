#include "can/plan.h"

#include "can/conversion.h"
#include "can/field.h"
#include "can/grow.h"
#include "nearest.h"

#include <math.h>

static const double shortest_ms = 1, longest_ms = 3.6e6;
enum { MISSED_CYCLES = 3, MOST_MAPPED = 4096, MOST_PAGES = 256 };

// Each is sought among, and compared with, many others.
static bool count_mapped(CanPlan *plan, Problem *problem) {
    return ++plan->mapped <= MOST_MAPPED ||
           problem_set(problem, "over %d messages, signals and `values` are mapped; map fewer",
                       MOST_MAPPED);
}

CanRoute *plan_add_route(CanPlan *plan, const DbcMessage *message, CanDirection direction,
                         Problem *problem) {
    if (!count_mapped(plan, problem))
        return NULL;
    for (int i = 0; i < plan->routes; i++) {
        const DbcMessage *other = plan->route[i].message;
        if (other->id == message->id && other->extended == message->extended) {
            problem_set(problem, "the id of %s is mapped twice; send or receive it, once",
                        message->name);
            return NULL;
        }
    }
    int most = dbc_is_fd(message) ? MOST_CAN_BYTES : 8;
    if (message->size > most) {
        problem_set(problem, "%s has %d bytes; only single frames, of up to %d, can be mapped",
                    message->name, message->size, most);
        return NULL;
    }
    CanRoute *route = APPEND(plan->route, plan->routes);
    *route = (CanRoute){message, direction, message->cycle_ms, .timeout_ms = message->timeout_ms};
    return route;
}

static bool may_map(const CanRoute *route, const DbcSignal *field, Problem *problem) {
    bool taken = field == route->counter || field == route->checksum;
    for (int i = 0; i < route->bindings; i++)
        taken |= field == route->binding[i].field;
    if (taken)
        return problem_set(problem, "%s is mapped twice; keep one", field->name);
    if (field->is_multiplexer)
        return problem_set(problem, "%s is a multiplexer; map only the signals that it selects",
                           field->name);
    return field_check(route->message, field, problem);
}

static bool is_number(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

static bool find_choice(const DbcSignal *field, const char *word, uint64_t *bits) {
    for (int i = 0; i < field->choices; i++) {
        if (strcasecmp(field->choice[i].word, word) == 0) {
            *bits = field_bits_of_raw(field, field->choice[i].raw);
            return true;
        }
    }
    return false;
}

// A constant may lie beyond the DBC's limits, as "not available" does, but not beyond the bits.
static bool read_constant(const DbcSignal *field, const char *text, uint64_t *bits,
                          Problem *problem) {
    double value = 0;
    if (!is_number(text, &value))
        return find_choice(field, text, bits) ||
               problem_set(problem, "'%.80s' is no number, nor in the value table (VAL_) of %s",
                           text, field->name);
    *bits = field_bits_of_raw(field, (value - field->offset) / field->factor);
    double got = field_decode(field, *bits);
    return field_is_real(field) || fabs(got - value) <= 0.501 * fabs(field->factor) ||
           problem_set(problem, "%s cannot hold %g; the nearest is %g", field->name, value, got);
}

static bool find_control(const CanPlan *plan, const char *name, ControlId *id, Problem *problem) {
    *id = control_find(name);
    if (*id < CONTROL_COUNT)
        return !(plan->controls >> *id & 1) ||
               problem_set(problem, "%s is received twice; keep one", name);
    Nearest nearest = nearest_to(name);
    for (int i = 0; i < CONTROL_COUNT; i++)
        nearest_offer(&nearest, control_table[i].name);
    return problem_set(problem, "unknown control '%.80s'; did you mean '%s'?", name, nearest.best);
}

// The unit of our side, or its words.
static const char *our_unit(const CanRoute *route, const CanBinding *binding) {
    return route->direction == CAN_SEND ? signal_table[binding->signal.id].unit
                                        : control_table[binding->control].unit;
}

static bool find_scale(const CanRoute *route, CanBinding *binding, CanScaling scaling,
                       Problem *problem) {
    const char *ours = strchr(our_unit(route, binding), '|') ? "" : our_unit(route, binding);
    const char *theirs = scaling.unit ? scaling.unit : binding->field->unit;
    binding->scale = scaling.scale;
    binding->offset = isnan(scaling.offset) ? 0 : scaling.offset;
    if (scaling.paired)
        return true;
    if (!isnan(scaling.scale))
        return isnormal(scaling.scale) || problem_set(problem, "a scale cannot be 0");
    return conversion_scale(ours, theirs, &binding->scale) ||
           problem_set(problem,
                       "%s is in '%s', which does not convert to %s; give it a `scale` or the "
                       "right `unit` in a map",
                       binding->field->name, theirs, *ours ? ours : "a plain number");
}

CanBinding *plan_bind(CanPlan *plan, CanRoute *route, const DbcSignal *field, const char *target,
                      CanScaling scaling, Problem *problem) {
    if (!count_mapped(plan, problem) || !may_map(route, field, problem))
        return NULL;
    CanBinding binding = {.field = field};
    double number = 0;
    bool named = route->direction == CAN_SEND
                     ? signal_find(target, false, &binding.signal, problem)
                     : find_control(plan, target, &binding.control, problem);
    binding.constant =
        !named && (is_number(target, &number) || find_choice(field, target, &binding.bits));
    if (binding.constant ? !read_constant(field, target, &binding.bits, problem)
                         : !named || !find_scale(route, &binding, scaling, problem))
        return NULL;
    if (named && route->direction == CAN_RECEIVE)
        plan->controls |= 1U << binding.control;
    *APPEND(route->binding, route->bindings) = binding;
    return &route->binding[route->bindings - 1];
}

bool plan_pair(CanPlan *plan, const CanRoute *route, CanBinding *binding, const char *ours,
               const char *theirs, Problem *problem) {
    const char *words = our_unit(route, binding);
    bool worded = strchr(words, '|');
    CanPairing pairing = {worded ? word_index(words, ours) : -1, 0};
    if (pairing.ours < 0 && !is_number(ours, &pairing.ours))
        return problem_set(problem, "'%.80s' is not a number%s%s; Trackrod's value comes first",
                           ours, worded ? " or one of " : "", worded ? words : "");
    if (!count_mapped(plan, problem) ||
        !read_constant(binding->field, theirs, &pairing.bits, problem))
        return false;
    *APPEND(binding->pairing, binding->pairings) = pairing;
    return true;
}

static bool may_guard(const CanRoute *route, const DbcSignal *field, const DbcSignal *already,
                      Problem *problem) {
    if (already)
        return problem_set(problem, "%s does the job of %s; keep one", field->name, already->name);
    if (field->ranges > 0 || field_is_real(field) || field->length > 32)
        return problem_set(problem, "%s must be an integer of up to 32 bits, and not multiplexed",
                           field->name);
    return may_map(route, field, problem);
}

bool plan_counter(CanRoute *route, const DbcSignal *field, double most, Problem *problem) {
    if (!may_guard(route, field, route->counter, problem))
        return false;
    double full = (double)field_mask(field);
    if (most < 0)
        most = field->most >= 1 && field->factor == 1 ? fmin(floor(field->most), full) : full;
    if (most < 1 || most > full || most != floor(most))
        return problem_set(problem, "the greatest value of %s must be whole, from 1 to %.0f",
                           field->name, full);
    route->counter = field;
    route->counter_max = (uint64_t)most;
    return true;
}

bool plan_checksum(CanRoute *route, const DbcSignal *field, const char *algorithm, double data_id,
                   int data_id_bytes, Problem *problem) {
    int kind = word_index(CHECKSUM_WORDS, algorithm), most = data_id_bytes == 1 ? 0xFF : 0xFFFF;
    if (kind < 0)
        return problem_set(problem, "%s needs an algorithm, one of " CHECKSUM_WORDS, field->name);
    if (!may_guard(route, field, route->checksum, problem))
        return false;
    if (field->length != 8 || field->start % 8 != (field->motorola ? 7 : 0))
        return problem_set(problem, "%s must be one whole byte to be a checksum", field->name);
    if (data_id > most || data_id != floor(data_id))
        return problem_set(problem, "the data id must be whole, from 0 to %d", most);
    route->checksum = field;
    route->algorithm =
        (Checksum){(ChecksumKind)kind, (uint16_t)fmax(data_id, 0), data_id < 0 ? 0 : data_id_bytes};
    return true;
}

// Adds a page on which this field is present, if there is none yet.
static bool add_page(CanRoute *route, const DbcSignal *field, Problem *problem) {
    const DbcMessage *message = route->message;
    for (int i = 0; i < route->pages; i++)
        if (field_present(message, field, route->page[i].data))
            return true;
    if (route->pages == MOST_PAGES)
        return problem_set(problem, "signals on over %d pages of %s are mapped; map fewer",
                           MOST_PAGES, message->name);
    uint8_t *data = APPEND(route->page, route->pages)->data;
    Problem unused;
    // Multiplexers first, for they say which of the others are there.
    for (const DbcSignal *at = message->signal; at < message->signal + message->signals; at++)
        if (at->is_multiplexer && at->ranges == 0 && field_fits(message, at, &unused))
            field_write(at, field_start_bits(at), data);
    for (const DbcSignal *at = field; at->multiplexer >= 0; at = &message->signal[at->multiplexer])
        field_write(&message->signal[at->multiplexer], at->range[0].least, data);
    for (const DbcSignal *at = message->signal; at < message->signal + message->signals; at++)
        if (at->start_value != 0 && !at->is_multiplexer && field_fits(message, at, &unused) &&
            field_present(message, at, data))
            field_write(at, field_start_bits(at), data);
    return field_present(message, field, data) ||
           problem_set(problem, "no value of its multiplexer selects %s; check their sizes",
                       field->name);
}

static bool claim(const DbcSignal *field, CanPage *used, Problem *problem) {
    if (!field)
        return true;
    if (field_read(field, used->data))
        return problem_set(problem, "%s overlaps another mapped signal; map only one of them",
                           field->name);
    field_write(field, UINT64_MAX, used->data);
    return true;
}

static bool check_overlaps(const CanRoute *route, const CanPage *page, Problem *problem) {
    CanPage used = {0};
    for (int i = 0; i < route->bindings; i++)
        if (field_present(route->message, route->binding[i].field, page->data) &&
            !claim(route->binding[i].field, &used, problem))
            return false;
    return claim(route->counter, &used, problem) && claim(route->checksum, &used, problem);
}

// Deepest first, as a page for such a field also serves those above it.
static bool add_pages(CanRoute *route, Problem *problem) {
    const DbcSignal *fields = route->message->signal;
    for (int depth = 2; depth >= 0; depth--) {
        for (int i = 0; i < route->bindings; i++) {
            const DbcSignal *field = route->binding[i].field;
            int own = field->multiplexer < 0 ? 0 : 1 + (fields[field->multiplexer].ranges > 0);
            if (own == depth && !add_page(route, field, problem))
                return false;
        }
    }
    if (route->pages == 0 && !add_page(route, route->counter, problem))
        return false;
    for (int i = 0; route->direction == CAN_SEND && i < route->pages; i++)
        if (!check_overlaps(route, &route->page[i], problem))
            return false;
    return true;
}

bool plan_finish(const CanPlan *plan, CanRoute *route, Problem *problem) {
    const char *name = route->message->name;
    bool useful = route->direction == CAN_SEND && route->counter; // a heartbeat
    for (int i = 0; i < route->bindings; i++)
        useful |= route->direction == CAN_SEND || !route->binding[i].constant;
    if (!useful)
        return problem_set(problem, "nothing is mapped to %s; map a signal, or leave it out", name);
    if (!add_pages(route, problem))
        return false;
    if (route->direction == CAN_SEND) {
        route->cycle_ms = route->cycle_ms > 0 ? route->cycle_ms : plan->cycle_ms;
    } else if (route->timeout_ms <= 0) {
        route->timeout_ms = fmax(plan->timeout_ms, MISSED_CYCLES * route->cycle_ms * route->pages);
    }
    double time = route->direction == CAN_SEND ? route->cycle_ms : route->timeout_ms;
    return (time >= shortest_ms && time <= longest_ms) ||
           problem_set(problem, "the %s of %s is %g ms, outside %g to %.0f",
                       route->direction == CAN_SEND ? "cycle" : "time-out", name, time, shortest_ms,
                       longest_ms);
}

void plan_free(CanPlan *plan) {
    for (int i = 0; i < plan->routes; i++) {
        CanRoute *route = &plan->route[i];
        for (int j = 0; j < route->bindings; j++)
            free(route->binding[j].pairing);
        free(route->binding);
        free(route->page);
    }
    free(plan->route);
    dbc_free(&plan->dbc);
    *plan = (CanPlan){0};
}
