// A snapshot from a damaged file is refused, or else it can be stepped. The sanitizers judge that.
#include "lab/session.h"
#include "support.h"

static Session sound, damaged;

// Returns how many of these bytes are refused when they are 2.
static int damage_each(const Model *model, const void *part, size_t size) {
    static Scene scene;
    int refused = 0;
    for (size_t i = 0; i < size; i++) {
        damaged = sound;
        ((char *)&damaged)[(const char *)part - (const char *)&sound + i] = 2;
        if (!session_is_sound(model, &damaged)) {
            refused++;
            continue;
        }
        sim_scene(model, &damaged.state, &scene);
        session_step(model, (Plugin){0}, &(Inputs){0}, &damaged);
    }
    return refused;
}

TEST(a_flag_that_is_neither_true_nor_false_is_refused) {
    Setup *setup = SETUP("vehicle=sedan", "track={extends: club, cones: [{distance: 50}]}",
                         "traffic=[{distance: 30}]");
    const Model *model = setup->model;
    session_start(model, &setup->start, true, &(Inputs){0}, &sound);
    const State *state = &sound.state;
    assert_true(session_is_sound(model, &sound));
    assert_int_equal(damage_each(model, &state->actor[1].lamps, sizeof(Lamps)), sizeof(Lamps));
    assert_int_equal(damage_each(model, &state->ownership, sizeof(Ownership)), 1);
    assert_int_equal(damage_each(model, &sound.truth.paused, 1), 1);
    damage_each(model, state->actor, sizeof(Actor));
    damage_each(model, state->cone, sizeof(ConeState));
    setup_free(setup);
}

RUN_TESTS(T(a_flag_that_is_neither_true_nor_false_is_refused))
