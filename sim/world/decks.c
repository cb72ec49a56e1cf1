#include "world/decks.h"

#include "scalar.h"

#include <math.h>

// Yaw, pitch and roll in that order, as ISO 8855 defines them.
Pose deck_pose(const Deck *deck, double time) {
    double at[DECK_AXES];
    for (int i = 0; i < DECK_AXES; i++)
        at[i] = deck->rest[i] + motion_at(&deck->move[i], time);
    Quaternion tilt = quaternion_product(quaternion_about((Vec3){0, 1, 0}, at[DECK_PITCH]),
                                         quaternion_about((Vec3){1, 0, 0}, at[DECK_ROLL]));
    Quaternion turn = quaternion_product(quaternion_about((Vec3){0, 0, 1}, at[DECK_YAW]), tilt);
    return (Pose){{at[DECK_X], at[DECK_Y], at[DECK_Z]}, turn, axes_from(turn)};
}

static Quad post_heights(const Deck *deck, double time) {
    Quad height = {0};
    for (int i = 0; deck->has_posts && i < 4; i++)
        height[i] = (float)motion_at(&deck->post[i], time);
    return height;
}

// The road load is a friction: it stops the belt, and never reverses it.
static void run_belt(const Deck *deck, double time, double dt, DeckState *state) {
    if (deck->belt_mass == 0) {
        state->belt = clamp(motion_at(&deck->belt, time), -FASTEST_DECK, FASTEST_DECK);
        return;
    }
    double speed = fabs(state->belt), free = state->belt + state->belt_force / deck->belt_mass * dt;
    double load = deck->road_load[0] + (deck->road_load[1] + deck->road_load[2] * speed) * speed;
    double loss = greater(load, 0) / deck->belt_mass * dt;
    state->belt = free - clamp(free, -loss, loss);
}

void deck_move(const Deck *deck, double time, double dt, DeckState *state) {
    state->before = state->now;
    state->now = deck_pose(deck, time);
    state->per_dt = 1 / dt;
    const Axes *a = &state->before.axes, *b = &state->now.axes;
    Vec3 turned = vec_add(vec_add(vec_cross(a->forward, b->forward), vec_cross(a->left, b->left)),
                          vec_cross(a->up, b->up));
    state->spin = vec_scale(turned, state->per_dt / 2);
    Quad post = post_heights(deck, time);
    state->post_rate = (post - state->post) * (float)state->per_dt;
    state->post = post;
    run_belt(deck, time, dt, state);
    state->belt_force = 0;
}

void deck_start(const Deck *deck, double time, double dt, DeckState *state) {
    *state = (DeckState){.now = deck_pose(deck, time - dt), .post = post_heights(deck, time - dt)};
    deck_move(deck, time, dt, state);
}
