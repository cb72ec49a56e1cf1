// Device threads, for real.
#include "pipe_rig.h"
#include "support.h"

#include <glob.h>
#include <poll.h>

#define WHEEL \
    "devices.wheel={usb_id: 1209:0001, drive: belt, steer: ABS_X, brake: ABS_Y, update_rate: 500}"
#define PEDALS "devices.pedals={usb_id: 1209:0002, throttle: ABS_X}"
#define UNTIL(condition) \
    for (int waited = 0; !(condition); waited++, poll(NULL, 0, 1)) \
    assert_true(waited < 20000)

static const Signals *newest(PipeRig *rig) {
    return mailbox_get(&rig->links.newest);
}

static size_t count(const char *pattern) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    size_t paths = found.gl_pathc;
    globfree(&found);
    return paths;
}

// Memory is watched by the sanitizers' run of this test.
TEST(a_thousand_unplugs_leave_no_thread_descriptor_or_effect) {
    static PipeRig rig;
    pipe_rig_start(&rig, SETUP("discover=false", WHEEL));
    size_t threads = count("/proc/self/task/*"), descriptors = count("/proc/self/fd/*");
    for (int i = 0; i < 1000; i++) {
        PipeDevice wheel = {0};
        pipe_plug(&wheel, &rig, 0);
        pipe_send(&wheel, ABS_Y, 65535);
        if (i % 10 == 0)
            UNTIL(wheel.effects == 1 && newest(&rig)->brake == 1);
        pipe_unplug(&wheel);
        assert_int_equal(wheel.effects, 0);
    }
    UNTIL(!newest(&rig)->wheel_connected && count("/proc/self/task/*") == threads);
    assert_int_equal(count("/proc/self/fd/*"), descriptors);
    pipe_rig_stop(&rig);
}

TEST(a_stalled_device_holds_up_neither_the_tick_nor_another_nor_its_shutdown) {
    static PipeRig rig;
    PipeDevice wheel = {0}, pedals = {0};
    pipe_rig_start(&rig, SETUP("discover=false", WHEEL, PEDALS));
    pipe_plug(&wheel, &rig, 0);
    pipe_plug(&pedals, &rig, 1);
    pipe_send(&wheel, ABS_Y, 65535);
    UNTIL(newest(&rig)->safety == SAFETY_ARMED && rig.links.port[0].force_ready);
    pipe_send(&wheel, ABS_X, 34000);
    UNTIL(wheel.level != 0);
    wheel.stalled = true;
    int64_t tick = newest(&rig)->tick;
    UNTIL(newest(&rig)->tick > tick + 300);
    pipe_send(&pedals, ABS_X, 65535);
    UNTIL(newest(&rig)->throttle == 1);
    rig.links.stopping = true;
    UNTIL(pedals.served);
    assert_false(wheel.served);

    wheel.stalled = false;
    pipe_unplug(&wheel);
    pipe_unplug(&pedals);
    assert_true(wheel.level == 0 && wheel.effects == 0);
    pipe_rig_stop(&rig);
}

RUN_TESTS(T(a_thousand_unplugs_leave_no_thread_descriptor_or_effect),
          T(a_stalled_device_holds_up_neither_the_tick_nor_another_nor_its_shutdown))
