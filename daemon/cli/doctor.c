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

static bool check_rights(const RealtimeParameters *wanted) {
    Problem advice;
    const char *const format =
        "put \"%s - %s\" in /etc/security/limits.d/trackrod.conf, and log in again";
    bool fifo = wanted->priority == 0 || realtime_schedule(pthread_self(), wanted->priority);
    problem_set(&advice, format, user_name(), "rtprio 98");
    finding(fifo, advice.text, "real-time priority %d", wanted->priority);
    bool locked = !wanted->lock_memory || realtime_lock_memory();
    problem_set(&advice, format, user_name(), "memlock unlimited");
    return finding(locked, advice.text, "locked memory") && fifo;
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
                   "that is over half a tick; mend the rights above first, then close other "
                   "programs, choose the "
                   "`performance` governor, or install a real-time kernel (linux-image-rt-amd64)",
                   "timer latency over 2 s: p50 %.0f µs, p99 %.0f µs, worst %.0f µs",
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
    problem_set(&advice, "run \"sudo adduser %s trackrod\", and log in again", user_name());
    finding(member, advice.text, "group trackrod, for commands to the service");
    glob_t rules = {0};
    bool installed = glob("{/etc,/run,/usr/local/lib,/usr/lib,/lib}/udev/rules.d/70-trackrod.rules",
                          GLOB_BRACE, NULL, &rules) == 0;
    globfree(&rules);
    return finding(installed,
                   "copy systemd/70-trackrod.rules to /etc/udev/rules.d, and run \"sudo udevadm "
                   "trigger\"",
                   "udev rules, for the service's access to devices") &&
           member;
}

static bool check_devices(const Survey *survey) {
    bool good = true;
    for (int i = 0; i < survey->nodes; i++) {
        Problem advice;
        if (survey_concerns(survey, i))
            good &= finding(node_permits(&survey->node[i], &advice), advice.text, "access to %s",
                            survey->node[i].name);
    }
    for (int i = 0; i < survey->profiles.named; i++)
        good &= finding(survey->attached >> i & 1U, "plug it in, or run `trackrod calibrate` again",
                        "%s is attached", survey->profiles.profile[i].source.chars);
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
    survey_free(survey);
    return good ? EXIT_DONE : EXIT_FAILED;
}
