// Starts and stops SDL. Left to itself it opens every event node, keyboards included, and without
// udevd it misses whatever is plugged in later. So it is told which nodes to use; and as it reads
// that list only when it starts, each new device restarts it.
#include "sdl/joystick.h"

#include <pthread.h>
#include <sys/stat.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Joystick *sticks;

void sdl_lock(void) {
    pthread_mutex_lock(&lock);
}

void sdl_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static void close_stick(Joystick *stick) {
    if (stick->pad)
        SDL_GameControllerClose(stick->pad);
    else if (stick->joystick)
        SDL_JoystickClose(stick->joystick);
    stick->pad = NULL;
    stick->joystick = NULL;
}

static bool open_stick(Joystick *stick) {
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        const char *found = SDL_JoystickPathForIndex(i);
        if (!found || strcmp(found, stick->path) != 0)
            continue;
        stick->pad = stick->is_pad ? SDL_GameControllerOpen(i) : NULL;
        stick->joystick = !stick->is_pad ? SDL_JoystickOpen(i)
                          : stick->pad   ? SDL_GameControllerGetJoystick(stick->pad)
                                         : NULL;
        return stick->joystick != NULL;
    }
    return SDL_SetError("it does not count as a joystick; use `backend: evdev`") == 0;
}

static void insist(const char *hint, const char *value) {
    SDL_SetHintWithPriority(hint, value, SDL_HINT_OVERRIDE);
}

// Haptics have descriptors of their own, and carry on.
static bool restart(void) {
    char paths[512] = "";
    bool any_haptic = false;
    for (Joystick *stick = sticks; stick; stick = stick->next) {
        close_stick(stick);
        any_haptic |= stick->haptic != NULL;
        SDL_strlcat(paths, stick->path, sizeof paths);
        SDL_strlcat(paths, stick->next ? ":" : "", sizeof paths);
    }
    if (!any_haptic && SDL_WasInit(SDL_INIT_HAPTIC))
        SDL_QuitSubSystem(SDL_INIT_HAPTIC);
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER))
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    insist(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    insist(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    insist(SDL_HINT_JOYSTICK_HIDAPI, "0");        // those have neither an event node nor haptics
    insist(SDL_HINT_LINUX_JOYSTICK_CLASSIC, "1"); // its own search then sees only /dev/input/js*
    insist(SDL_HINT_JOYSTICK_DEVICE, paths);
    return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

bool library_add(Joystick *stick) {
    // A refused device is offered again and again, which must not keep interrupting the others.
    enum { REMEMBERED = 256 };
    static ino_t refused[REMEMBERED];
    struct stat node = {0};
    fstat(stick->node.fd, &node);
    stick->next = sticks;
    sticks = stick;
    if (stick->next && refused[node.st_rdev % REMEMBERED] == node.st_ino)
        return SDL_SetError("it cannot use this device; use `backend: evdev`") == 0;
    if (!restart())
        return false;
    for (Joystick *other = stick->next; other; other = other->next)
        other->reopened = open_stick(other);
    if (!open_stick(stick))
        refused[node.st_rdev % REMEMBERED] = node.st_ino;
    return stick->joystick != NULL;
}

void library_remove(Joystick *stick) {
    if (stick->haptic)
        SDL_HapticClose(stick->haptic);
    close_stick(stick);
    Joystick **link = &sticks;
    while (*link != stick)
        link = &(*link)->next;
    *link = stick->next;
    if (!sticks)
        SDL_Quit();
}
