// ISO 3888, parts 1 and 2. The driver plans the gentlest line through the lanes, and practises it.
#include "manoeuvres/manoeuvre.h"

#include <stdlib.h>

enum { LANES = 3, KNOTS = 90, SWEEPS = 3000 };
static const double entry = 40, knot_spacing = 2.5; // m
static const double used_room = 0.4;                // of what the lane leaves beside the car

typedef struct {
    double from, to, right, left; // for a first change to the left
} Lane;

typedef struct {
    Lane lane[LANES];
    double half_width, front, rear; // the body, from its centre of mass
    bool coasts;
    double knot[KNOTS]; // of the line's cubic B-spline
} Course;

static void lay_out(const Trial *trial, Course *course) {
    const VehicleParameters *car = &trial->setup->rig->vehicle;
    const ManoeuvreParameters *given = &trial->scenario->manoeuvre;
    double w =
        given->car_width > 0 ? given->car_width : fmax(car->front.track, car->rear.track) + 0.25;
    double edge = (1.1 * w + 0.25) / 2, overhang = 0.3 * car->body.wheelbase;
    const Lane double_change[] = {{0, 15, -edge, edge},
                                  {45, 70, 3.5 - edge, 3.5 - edge + 1.2 * w + 0.25},
                                  {95, 125, -edge, 1.3 * w + 0.25 - edge}};
    const Lane avoidance[] = {{0, 12, -edge, edge},
                              {25.5, 36.5, edge + 1, edge + 2 + w},
                              {49, 61, -edge, fmax(1.3 * w + 0.25, 3) - edge}};
    *course = (Course){.half_width = w / 2,
                       .front = car->body.wheelbase * (1 - car->body.front_share) + overhang,
                       .rear = car->body.wheelbase * car->body.front_share + overhang,
                       .coasts = given->course == 1};
    for (int i = 0; i < LANES; i++) {
        course->lane[i] = course->coasts ? avoidance[i] : double_change[i];
        course->lane[i].from += entry;
        course->lane[i].to += entry;
    }
}

// Least bending within the lanes, by projected over-relaxation.
static void plan_line(Course *course) {
    double *y = course->knot, least[KNOTS], most[KNOTS];
    for (int i = 0; i < KNOTS; i++) {
        double x = i * knot_spacing;
        least[i] = x < entry ? 0 : -INFINITY;
        most[i] = -least[i];
        for (const Lane *lane = course->lane; lane < course->lane + LANES; lane++) {
            if (x < lane->from - course->front ||
                (x > lane->to + course->rear && lane < course->lane + LANES - 1) || x < entry)
                continue;
            double middle = (lane->left + lane->right) / 2,
                   room = used_room * (lane->left - middle - course->half_width);
            least[i] = middle - room;
            most[i] = middle + room;
        }
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int i = 2; i < KNOTS - 2; i++)
            y[i] = clamp(mix(y[i], (4 * (y[i - 1] + y[i + 1]) - y[i - 2] - y[i + 2]) / 6, 1.8),
                         least[i], most[i]);
}

typedef struct {
    double y, slope, curvature;
} LinePoint;

static LinePoint line_at(const Course *course, double x) {
    double place = clamp(x / knot_spacing, 1, KNOTS - 3), t = place - (int)place;
    const double *y = course->knot + (int)place;
    double a = (y[-1] + 4 * y[0] + y[1]) / 6, b = (y[1] - y[-1]) / 2, c = (y[-1] + y[1]) / 2 - y[0],
           d = (y[2] - y[-1]) / 6 + (y[0] - y[1]) / 2;
    return (LinePoint){a + t * (b + t * (c + t * d)), (b + t * (2 * c + 3 * t * d)) / knot_spacing,
                       (2 * c + 6 * t * d) / (knot_spacing * knot_spacing)};
}

// The least gap between a side of the body and the edge of a lane that it is in.
static double clearance(const Course *course, double x, double y, double yaw) {
    double least = INFINITY;
    for (const Lane *lane = course->lane; lane < course->lane + LANES; lane++) {
        const double end[] = {fmax(lane->from - x, -course->rear * cos(yaw)),
                              fmin(lane->to - x, course->front * cos(yaw))};
        for (int i = 0; end[0] <= end[1] && i < 2; i++) {
            double middle = y + end[i] * tan(yaw), half = course->half_width / cos(yaw);
            least = fmin(least, fmin(lane->left - middle, middle - lane->right) - half);
        }
    }
    return least;
}

typedef struct {
    double preview, gain; // s; on the steering that the line's curvature asks for
} Style;

typedef struct {
    double clearance, entry_speed, exit_speed, lateral, yaw_rate, roll, steer;
    bool through;
} Outcome;

static void steer(Trial *trial, const Course *course, Style style) {
    const double path_rate = 2, rim_speed = 14; // 1/s; rad/s, a test driver's hands
    const Signals *now = trial_signals(trial);
    double side = manoeuvre_side(trial), speed = fmax(now->speed, 3);
    LinePoint here = line_at(course, now->position[0]);
    double drift = speed * (atan(here.slope) - side * (now->yaw + sideslip(now)));
    double correction =
        path_rate * (path_rate * (here.y - side * now->position[1]) + 2 * drift) / (speed * speed);
    double wanted =
        side *
        usual_steer(trial,
                    style.gain *
                            line_at(course, now->position[0] + speed * style.preview).curvature +
                        correction,
                    speed);
    double most = rim_speed * tick_time(trial);
    trial_steer(trial, trial->inputs.remote.steer +
                           clamp(wanted - trial->inputs.remote.steer, -most, most));
}

static bool perform(Trial *trial, const Course *course, Style style, Plot *plot, Outcome *got) {
    const Signals *now = trial_signals(trial);
    double side = manoeuvre_side(trial);
    *got = (Outcome){.clearance = INFINITY};
    trial_restart(trial, trial->scenario->manoeuvre.speed);
    while (!got->through && fabsf(now->yaw) < 1 && now->speed > 1) {
        double x = now->position[0];
        trial->inputs.hold_speed = !course->coasts || x < entry + 2;
        steer(trial, course, style);
        if (!trial_step(trial))
            return false;
        *got = (Outcome){fmin(got->clearance, clearance(course, now->position[0],
                                                        side * now->position[1], side * now->yaw)),
                         x < entry ? now->speed : got->entry_speed,
                         now->speed,
                         fmax(got->lateral, fabsf(now->acceleration[1])),
                         fmax(got->yaw_rate, fabsf(now->angular_velocity[2])),
                         fmax(got->roll, fabsf(now->roll)),
                         fmax(got->steer, fabsf(now->steer)),
                         x > course->lane[LANES - 1].to + course->rear};
        if (x > entry - 10 && trial_every(trial, 50))
            plot_add(plot, "centre of mass", x - entry, now->position[1]);
    }
    return true;
}

static Style practise(const Trial *trial, const Course *course) {
    enum { PREVIEWS = 5, GAINS = 5 };
    Trial *rehearsal = trial_rehearsal(trial);
    Style best = {0.15, 1};
    Outcome got;
    double record = -INFINITY;
    for (int i = 0; i < PREVIEWS * GAINS; i++) {
        div_t choice = div(i, GAINS);
        Style style = {0.03 + 0.06 * choice.quot, 0.6 + 0.2 * choice.rem};
        if (perform(rehearsal, course, style, NULL, &got) && got.through &&
            got.clearance > record) {
            record = got.clearance;
            best = style;
        }
    }
    free(rehearsal);
    return best;
}

static bool drive(Trial *trial) {
    Course course;
    Outcome got;
    lay_out(trial, &course);
    plan_line(&course);
    Plot *plot = plot_new(trial->plots, "Path", "along the course, m", "to the left, m");
    if (!perform(trial, &course, practise(trial, &course), plot, &got))
        return false;
    for (int i = 0; i < 2 * LANES; i++) {
        const Lane *lane = &course.lane[i / 2];
        double edge = manoeuvre_side(trial) * (i % 2 ? lane->left : lane->right);
        plot_add(plot, "cones", lane->from - entry, edge);
        plot_add(plot, "cones", lane->to - entry, edge);
        plot_break(plot, "cones");
    }
    REPORT(trial, got.clearance, got.entry_speed, got.exit_speed, got.lateral,
           got.yaw_rate * DEGREES, got.roll * DEGREES, got.steer * DEGREES);
    trial_check(trial, "the car gets through, and touches no cone",
                got.through && got.clearance >= 0,
                got.through ? "the least gap is %.3f m" : "it spun or stopped", got.clearance);
    return true;
}

const Manoeuvre lane_change = {drive,
                               {{"clearance", "m"},
                                {"entry_speed", "m/s"},
                                {"exit_speed", "m/s"},
                                {"peak_lateral_acceleration", "m/s²"},
                                {"peak_yaw_rate", "deg/s"},
                                {"peak_roll", "deg"},
                                {"peak_steer", "deg"}}};
