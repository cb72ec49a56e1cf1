// `trackrod doctor`: whether this machine and this user can run a rig well, and what to do if not.
#include "cli/commands.h"
#include "cli/survey.h"
#include "clock.h"
#include "live/histogram.h"
#include "live/realtime.h"

#include <glob.h>
#include <grp.h>
#include <pwd.h>
#include <stdarg.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { TIMED_TICKS = 2000 };

// Prints one finding, and the advice if it is bad.
__attribute__((format(printf, 3, 4))) static bool finding(bool good, const char *advice,
                                                          const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s", good ? "ok    " : "FIX   ");
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n");
    if (!good)
        printf("      %s\n", advice);
    fflush(stdout);
    return good;
}

static const char *user_name(void) {
    const struct passwd *user = getpwuid(geteuid());
    return user ? user->pw_name : "USER";
}

static bool check_limit(bool granted, const char *limit, const char *what) {
    Problem advice;
    problem_set(&advice,
                "run this, and log in again: echo '%s - %s' | sudo tee -a "
                "/etc/security/limits.d/trackrod.conf",
                user_name(), limit);
    return finding(granted, advice.text, "%s is %s", what,
                   granted ? "permitted" : "not permitted, so ticks may be late");
}

static bool check_rights(const RealtimeParameters *wanted) {
    char limit[16];
    snprintf(limit, sizeof limit, "rtprio %d", wanted->priority);
    bool fifo =
        wanted->priority == 0 || check_limit(realtime_schedule(pthread_self(), wanted->priority),
                                             limit, "real-time priority");
    return (!wanted->lock_memory ||
            check_limit(realtime_lock_memory(), "memlock unlimited", "locking memory")) &&
           fifo;
}

static bool check_latency(int rate) {
    static Histogram lateness;
    prctl(PR_SET_TIMERSLACK, 1);
    int64_t deadline = clock_now();
    for (int i = 0; i < TIMED_TICKS; i++) {
        clock_sleep_until(deadline += MILLISECOND);
        histogram_add(&lateness, clock_now() - deadline);
    }
    int64_t p99 = histogram_quantile(&lateness, 0.99);
    return finding(p99 < SECOND / rate / 2,
                   "p99 should be under half a tick. Fix anything above first; then close other "
                   "programs, choose the "
                   "`performance` governor, or install a real-time kernel (PREEMPT_RT)",
                   "timer latency over 2 s: median %.0f µs, p99 %.0f µs, worst %.0f µs",
                   (double)histogram_quantile(&lateness, 0.5) / 1e3, (double)p99 / 1e3,
                   (double)lateness.most / 1e3);
}

static bool check_service(void) {
    const struct group *group = getgrnam("trackrod");
    if (!group)
        return finding(true, "",
                       "the service is not installed, so its group and udev rules are not needed");
    Problem advice;
    bool member = geteuid() == 0 || group_member(group->gr_gid);
    problem_set(&advice, "run this, and log in again: sudo usermod -aG trackrod %s", user_name());
    finding(member, advice.text, "%s",
            member
                ? "you may send commands to the service"
                : "you are not in the group trackrod, so the service will not take your commands");
    glob_t rules = {0};
    bool installed = glob("{/etc,/run,/usr/local/lib,/usr/lib,/lib}/udev/rules.d/70-trackrod.rules",
                          GLOB_BRACE, NULL, &rules) == 0;
    globfree(&rules);
    return finding(installed,
                   "copy systemd/70-trackrod.rules to /etc/udev/rules.d, and run: sudo udevadm "
                   "control --reload && sudo udevadm trigger -s input",
                   "the udev rules that give the service its devices are %s",
                   installed ? "installed" : "missing") &&
           member;
}

static bool check_device(const Node *node, const Profile *profile) {
    Problem advice, caveats = {0};
    bool permitted = node_permits(node, &advice);
    finding(permitted, advice.text, "you %s use %s", permitted ? "may" : "may not", node->name);
    if (profile)
        profile_caveats(profile, &caveats);
    bool lacks_force = profile && profile->binding[ACTION_STEER].type &&
                       profile->parameters.steering == STEERING_RIM &&
                       node_has(node, EV_FF, FF_CONSTANT) && profile_ceiling(profile, 1) == 0;
    bool ready = profile && !lacks_force && (profile->named || !profile->unconfirmed);
    return finding(ready, "run `trackrod calibrate`, if it is part of the rig", "%s is %s%s",
                   node->name, ready ? "set up" : "not set up", caveats.text) &&
           permitted;
}

static bool check_devices(const Survey *survey) {
    bool good = true, any = false;
    for (int i = 0; i < survey->nodes; i++) {
        // A rig that names its devices has left the others out on purpose.
        if (survey->profile[i] || (survey_concerns(survey, i) && survey->profiles.named == 0)) {
            good &= check_device(&survey->node[i], survey->profile[i]);
            any = true;
        }
    }
    if (!any && survey->profiles.named == 0)
        printf("note  no wheel, pedals or gamepad is attached\n");
    for (int i = 0; i < survey->profiles.named; i++)
        if (!(survey->attached >> i & 1U))
            good &= finding(false, "plug it in, or run `trackrod calibrate` again",
                            "%s, of %s, is not attached", survey->profiles.profile[i].source.chars,
                            survey->path);
    return good;
}

int command_doctor(int count, char **argument) {
    Problem problem;
    Survey *survey = survey_take(count, argument, false, &problem);
    if (!survey)
        return fail(EXIT_BAD_INPUT, &problem);
    const Rig *rig = survey->rig.values;
    bool good = check_service();
    good &= check_devices(survey);
    good &= check_rights(&rig->realtime);
    good &= check_latency(rig->rate);
    printf("\n%s\n", good ? "Nothing to fix." : "Each FIX has its remedy beneath it.");
    survey_free(survey);
    return good ? EXIT_DONE : EXIT_FAILED;
}
