#include "live/motion.h"

#include "motion/feed.h"

void motion_start(const Model *model, bool has_controller, MotionControl *motion) {
    *motion = (MotionControl){.has_controller = has_controller,
                              .contact = has_controller ? CONTACT_NONE : CONTACT_LOCATED};
    if (!has_platform(model))
        return;
    ride_start(&model->platform, false, &motion->ride);
    if (has_controller)
        ride_trip(&model->platform, PLATFORM_NOT_LOCATED, &motion->ride);
}

const char *motion_objection(const Model *model, const Command *command,
                             const MotionControl *motion) {
    if (!has_platform(model))
        return "this rig has no platform; start it with --motion";
    if (command->kind == COMMAND_JOG)
        return ride_can_jog(&motion->ride)
                   ? NULL
                   : "the platform is not live; arm it, and wait until it has risen";
    if (motion->contact == CONTACT_NONE)
        return "the controller is not connected; `status` says why";
    if (motion->contact == CONTACT_ASKING)
        return "the controller has yet to show the platform at rest; try again in a second";
    if (motion->contact == CONTACT_MUTE && !command->flag)
        return "the platform's position is unknown; park it by the controller's own means, look at "
               "it, and then give parked=true";
    return NULL;
}

void motion_obey(const Platform *platform, const Command *command, MotionControl *motion) {
    if (command->kind == COMMAND_JOG) {
        ride_jog(platform, &command->jog, &motion->ride);
        return;
    }
    if (motion->contact == CONTACT_MUTE)
        ride_locate(platform, &platform->parked, &motion->ride);
    motion->contact = CONTACT_LOCATED;
    (command->kind == COMMAND_PARK ? ride_park : ride_arm)(platform, &motion->ride);
}

static void hear(const Platform *platform, const ControllerReport *report, MotionControl *motion) {
    if (report->fix == motion->fix)
        return;
    motion->fix = report->fix;
    motion->contact = report->contact;
    if (report->contact == CONTACT_LOCATED)
        ride_locate(platform, &report->position, &motion->ride);
    else
        ride_trip(platform,
                  report->contact == CONTACT_NONE ? PLATFORM_LINK_LOST : PLATFORM_NOT_LOCATED,
                  &motion->ride);
}

void motion_step(const Model *model, const Session *session, bool paused, int64_t now, Links *links,
                 MotionControl *motion) {
    Ride *ride = &motion->ride;
    HeadFeed feed = feed_from(model, &session->state, &session->truth);
    hear(&model->platform, mailbox_get(&links->controller), motion);
    ride_step(&model->platform, paused ? NULL : &feed, 1.0 / model->rate, ride);
    if (motion->has_controller)
        mailbox_put(&links->platform,
                    (PlatformDemand){ride->actuators, now, motion->fix, ride_is_driven(ride),
                                     ride->state == PLATFORM_FAULT});
}
