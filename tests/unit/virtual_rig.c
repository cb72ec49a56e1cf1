#include "virtual_rig.h"

#include "clock.h"

#include <stdlib.h>

#define CALIBRATED \
    "throttle: -ABS_Z, brake: -ABS_RZ, clutch: -ABS_Y, force_sign: normal, rotation_deg: 900"

// Inertia, friction and damping are estimates.
// clang-format off
const Base bases[BASES] = {
    [BASE_LG4FF]     = {"lg4ff", "devices.wheel=logitech-g29",
                        {.queue_depth = 63, .command_ms = 2, .update_renews = true, .close_race = true},
                        2.1, 0.03, 0.1, 0.1, true},
    [BASE_NEW_LG4FF] = {"new-lg4ff", "devices.wheel=logitech-g29-new-lg4ff",
                        {.command_ms = 2, .newest_wins = true, .update_renews = true, .has_damper = true},
                        2.1, 0.03, 0.1, 0.1, true},
    [BASE_HIDPP]     = {"hidpp", "devices.wheel=logitech-g920",
                        {.command_ms = 5, .has_damper = true},
                        2.1, 0.03, 0.1, 0.1, true},
    [BASE_TMFF2]     = {"tmff2", "devices.wheel={extends: thrustmaster-t300, " CALIBRATED "}",
                        {.command_ms = 8, .newest_wins = true, .has_damper = true},
                        3.9, 0.04, 0.08, 0.08, true},
    [BASE_FANATEC]   = {"fanatecff", "devices.wheel={extends: fanatec-podium-dd2, " CALIBRATED "}",
                        {.command_ms = 2, .newest_wins = true, .has_damper = true},
                        25, 0.1, 0.03, 0.01, false},
    [BASE_PIDFF]     = {"pidff", "devices.wheel={extends: moza-r9, " CALIBRATED "}",
                        {.queue_depth = 63, .command_ms = 1, .only_changes = true, .zero_is_silent = true, .has_damper = true},
                        9, 0.05, 0.03, 0.01, false},
};
// clang-format on

void rig_plug(VirtualRig *rig, int index, int last_button) {
    VirtualDevice *device = &rig->device[index];
    const Profile *profile = &rig->profiles.profile[index];
    PortLinks *port = &rig->links.port[index];
    mapping_start(&device->mapping, profile, profile->parameters.rotation);
    for (const Binding *input = profile->binding; input < profile->binding + ACTIONS; input++) {
        bool hat = input->type == EV_ABS && input->code >= ABS_HAT0X;
        int most = input->type == EV_KEY || hat ? 1
                   : input->type == EV_REL      ? MOUSE_TRAVEL
                   : input->code == ABS_X       ? 65535
                                                : 255;
        if (input->type && (input->type != EV_KEY || input->code <= last_button))
            mapping_declare(&device->mapping, input->type, input->code,
                            &(struct input_absinfo){input->type == EV_REL ? most / 2 : 0,
                                                    .minimum = hat ? -1 : 0, .maximum = most});
    }
    device->attached = true;
    device->driver.killed = false;
    port->attachment++;
    port->force_ready = device->has_force =
        index == 0 &&
        force_start(&device->force, virtual_device(&device->driver), &profile->parameters);
    port->has_damper = device->has_force && force_has(&device->force, LANE_DAMPER);
}

void rig_unplug(VirtualRig *rig, int index) {
    VirtualDevice *device = &rig->device[index];
    if (device->has_force) {
        force_cut(&device->force);
        force_end(&device->force);
    }
    rig->links.port[index].force_ready = device->has_force = device->attached = false;
}

VirtualRig *rig_with(const Base *base, const char **settings) {
    VirtualRig *rig = aligned_alloc(_Alignof(VirtualRig), sizeof *rig);
    memset(rig, 0, sizeof *rig);
    rig->setup = setup_with(settings);
    rig->base = *base;
    rig->now = SECOND;
    rig->device[0].driver.habits = base->habits;
    Problem problem;
    if (!profiles_load(&rig->setup->document, &rig->profiles, &problem))
        fail_msg("%s", problem.text);
    for (int i = 0; i < MOST_PORTS; i++)
        rig->links.port[i].wake = -1;
    tick_init(&rig->tick, &rig->links, rig->setup, &rig->profiles);
    for (int i = 0; i < rig->profiles.named; i++)
        rig_plug(rig, i, KEY_MAX);
    return rig;
}

void rig_free(VirtualRig *rig) {
    profiles_free(&rig->profiles);
    setup_free(rig->setup);
    free(rig);
}

void rig_send(VirtualRig *rig, int device, int type, int code, int value) {
    mapping_event(&rig->device[device].mapping,
                  &(struct input_event){.type = type, .code = code, .value = value});
}

// Like a real one, the rim reports nothing until it has moved.
static void move_rim(VirtualRig *rig) {
    const double dt = 1e-3, reach = rig->device[0].mapping.sample.reach;
    const Base *base = &rig->base;
    int64_t step = rig->now / MILLISECOND;
    rig->delayed[(step + rig->delay_ms) % MOST_DELAY_MS] =
        base->peak * driver_level(&rig->device[0].driver, rig->reversed ? 0 : rig->rim_rate);
    double torque = rig->delayed[step % MOST_DELAY_MS] * (rig->reversed ? -1 : 1);
    rig->most_change = fmax(rig->most_change, fabs(torque - rig->torque));
    rig->most_torque = fmax(rig->most_torque, fabs(torque));
    rig->torque = torque;
    if (!rig->held) {
        double rate = rig->rim_rate + (torque - base->damping * rig->rim_rate) * dt / base->inertia;
        double rubbed = base->friction * dt / base->inertia;
        rig->rim_rate = rate - clamp(rate, -rubbed, rubbed);
    }
    rig->rim += rig->rim_rate * dt;
    if (base->has_end_stops && fabs(rig->rim) > reach) {
        rig->rim = copysign(reach, rig->rim);
        rig->rim_rate = 0;
    }
    if ((rig->rim != 0 || rig->held) && rig->profiles.profile->parameters.steering == STEERING_RIM)
        rig_send(rig, 0, EV_ABS, ABS_X,
                 (int)lround(65535 * clamp((1 - rig->rim / reach) / 2, 0, 1)));
}

static void run_daemon(VirtualRig *rig) {
    for (int i = 0; i < RIG_DEVICES; i++) {
        const VirtualDevice *device = &rig->device[i];
        PortLinks *port = &rig->links.port[i];
        if (!device->reader_stuck)
            mailbox_put(&port->input,
                        (PortReport){device->attached ? device->mapping.sample : (Sample){0},
                                     port->attachment, rig->now});
    }
    if (!rig->tick_hung)
        tick_run(&rig->tick, rig->now);
    if (rig->device[0].has_force)
        force_serve(&rig->device[0].force, mailbox_get(&rig->links.port[0].force), rig->now);
}

void rig_run(VirtualRig *rig, int milliseconds) {
    for (; milliseconds > 0; milliseconds--) {
        rig->now += MILLISECOND;
        if (!rig->process_stopped && !rig->device[0].driver.killed)
            run_daemon(rig);
        driver_advance(&rig->device[0].driver);
        move_rim(rig);
    }
}

void rig_click(VirtualRig *rig, int device, int button) {
    rig_send(rig, device, EV_KEY, button, 1);
    rig_send(rig, device, EV_KEY, button, 0);
    rig_run(rig, 1);
}

const char *rig_command(VirtualRig *rig, CommandKind kind) {
    Command message = {.kind = kind};
    assert_true(ring_push(&rig->links.commands, &message));
    rig_run(rig, 1);
    assert_true(ring_pop(&rig->links.done, &message));
    return message.refusal;
}

void rig_pedal(VirtualRig *rig, Action pedal, double travel) {
    int device = 0;
    while (!rig->profiles.profile[device].binding[pedal].type)
        device++;
    const Binding *input = &rig->profiles.profile[device].binding[pedal];
    rig_send(rig, device, input->type, input->code,
             (int)lround(255 * mix(input->from, input->to, travel)));
}

void rig_turn(VirtualRig *rig, double degrees_left) {
    const double pace = 6;
    double way = degrees_left * DEGREE - rig->rim;
    int milliseconds = 1 + (int)(fabs(way) / pace * 1000);
    rig->held = true;
    rig->rim_rate = way / milliseconds * 1000;
    rig_run(rig, milliseconds);
    rig->rim_rate = 0;
    rig_run(rig, 1);
}

void rig_cruise(VirtualRig *rig, double speed) {
    State *state = &rig->tick.session.state;
    rig_turn(rig, 0);
    rig_run(rig, 1100);
    Ownership ownership = state->ownership;
    sim_start(rig->setup->model, &(Controls){.throttle = 0.5F}, speed, state);
    state->ownership = ownership;
    rig_pedal(rig, ACTION_THROTTLE, speed == 0 ? 0 : speed < 30 ? 0.25 : 0.8);
    assert_null(rig_command(rig, COMMAND_ARM));
}

VirtualRig *rig_cornering(VirtualRig *rig) {
    rig_cruise(rig, 20);
    rig_turn(rig, -30);
    rig_run(rig, 2500);
    assert_between(rig->torque, 0.5, 5);
    return rig;
}

int rig_force_lasts(VirtualRig *rig) {
    int lasted = 0;
    for (int time = 1; time <= 1000; time++) {
        rig_run(rig, 1);
        lasted = rig->torque != 0 ? time : lasted;
    }
    return lasted;
}
