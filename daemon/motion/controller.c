#include "motion/controller.h"

#include "load/platform.h"
#include "platform/wire.h"
#include "rig.h"
#include "udp/socket.h"

#include <math.h>
#include <string.h>

PARAMETER_TABLE(ControllerParameters, CONTROLLER_PARAMETERS, "controller")

// `kinds` has a bit for each kind of piece that it may hold besides bytes.
static bool parse(const ControllerParameters *parameters, const char *key, const Text *text,
                  unsigned kinds, Template *template, Problem *problem) {
    if (!template_parse(text->chars, parameters->low, parameters->high, template, problem)) {
        problem_prefix(problem, "%s: ", key);
        return problem_also_blame(problem, key);
    }
    for (const Piece *piece = template->piece; piece < template->piece + template->count; piece++)
        if (piece->kind != PIECE_BYTE && (!(kinds >> piece->kind & 1U) ||
                                          (piece->encoding == ENCODING_TEXT && kinds >> PIECE_ANY)))
            return problem_blame(problem, key,
                                 "%s holds a field that it cannot have; docs/motion.md lists them",
                                 key);
    return true;
}

static bool check_pose(const Template *frame, const Platform *platform, Problem *problem) {
    const double fewest_counts = 50;
    for (const Piece *piece = frame->piece; piece < frame->piece + frame->count; piece++) {
        if (piece->kind != PIECE_POSE)
            continue;
        double slide = piece->which == YAW ? platform->reach.axis[SLIDE] : 0,
               most = platform_reach(platform, piece->which, 1) + slide,
               least = -platform_reach(platform, piece->which, -1) - slide;
        double counts = (most - least) * fabs(piece->factor);
        if (piece->encoding != ENCODING_FLOAT && most > least && counts < fewest_counts)
            return problem_blame(problem, "frame",
                                 "a field of the pose would move in jumps, with %.0f whole numbers "
                                 "for all its reach; it is in metres or radians, so add a *FACTOR",
                                 counts);
        if (!piece_holds(piece, most) || !piece_holds(piece, least))
            return problem_blame(problem, "frame",
                                 "a field of the pose cannot hold the platform's reach, %.3g to "
                                 "%.3g; change its factor or offset",
                                 least, most);
    }
    return true;
}

static bool check_fit(const Controller *controller, const Platform *platform, Problem *problem) {
    const ControllerParameters *given = &controller->parameters;
    unsigned all = (1U << platform->limits.count) - 1;
    unsigned unsent = template_has(&controller->frame, PIECE_POSE)
                          ? 0
                          : all & ~template_has(&controller->frame, PIECE_ACTUATOR);
    unsigned unread =
        controller->ask.count ? all & ~template_has(&controller->answer, PIECE_ACTUATOR) : 0;
    if (platform->limits.count == 0)
        return problem_blame(
            problem, "port frame",
            "a controller needs a platform; name one with --motion, or `platform` in the rig file");
    if (!wire_is_serial(given->port.chars) && !strchr(given->port.chars, ':'))
        return problem_blame(
            problem, "port",
            "the controller needs a `port`, such as /dev/ttyACM0 or 192.168.1.50:8888; give it "
            "beside `extends` in the rig file, or with --set controller.port=");
    if (unsent | unread)
        return problem_blame(problem, "frame answer port",
                             "the platform has %d actuators, but the controller's %s lacks a%d",
                             platform->limits.count, unsent ? "frame" : "answer",
                             __builtin_ctz(unsent ? unsent : unread));
    if (!wire_is_serial(given->port.chars))
        return (destination_read(given->port.chars, &(Destination){"", ""}, problem) ||
                problem_also_blame(problem, "port")) &&
               check_pose(&controller->frame, platform, problem);
    uint8_t frame[LONGEST_FRAME];
    const FrameValues ends = {{1, 1, 1, 1, 1, 1, 1}, {-1, -1, -1, -1, -1, -1}};
    int most =
        (int)(0.8 * given->baud / 10 / (double)template_fill(&controller->frame, &ends, frame));
    if (given->rate > most)
        return problem_blame(problem, "rate baud frame",
                             "%d baud carries %d of these frames a second; lower `rate`",
                             given->baud, most);
    return check_pose(&controller->frame, platform, problem);
}

bool controller_build(const ControllerParameters *parameters, const Platform *platform,
                      Controller *controller, Problem *problem) {
    const unsigned actuators = 1U << PIECE_ACTUATOR;
    controller->parameters = *parameters;
    if (parameters->low == parameters->high)
        return problem_blame(problem, "low high", "low and high must differ");
    if (!parse(parameters, "frame", &parameters->frame, actuators | 1U << PIECE_POSE,
               &controller->frame, problem) ||
        !parse(parameters, "enable", &parameters->enable, 0, &controller->enable, problem) ||
        !parse(parameters, "ask", &parameters->ask, 0, &controller->ask, problem) ||
        !parse(parameters, "answer", &parameters->answer,
               actuators | 1U << PIECE_ANY | 1U << PIECE_OR, &controller->answer, problem))
        return false;
    if (!template_has(&controller->frame, PIECE_ACTUATOR) &&
        !template_has(&controller->frame, PIECE_POSE))
        return problem_blame(problem, "frame",
                             "the controller needs a `frame` with a field, or `extends`: smc3, "
                             "thanos-amc or motion4sim");
    return !platform || check_fit(controller, platform, problem);
}

bool controller_load(const Document *rig, const Platform *platform, Controller *controller,
                     Problem *problem) {
    const ControllerParameters *parameters = &((const Rig *)rig->values)->controller;
    if (!controller_is_given(parameters) ||
        controller_build(parameters, platform, controller, problem))
        return true;
    // Sound templates without a port: the fault is with whoever named the controller's file.
    const char *named_at = document_source_origin(rig, "controller");
    if (named_at && *named_at && !document_has_set(rig, "controller.port") &&
        controller_build(parameters, NULL, controller, problem))
        return problem_prefix(problem, "%s: ", named_at);
    problem_within(problem, "controller");
    return document_locate(rig, problem);
}
