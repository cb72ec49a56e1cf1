// SDL2 as a backend. It lives in a module that is loaded on first use, because SDL brings some
// fifty libraries with it, which every start would pay for and every locked daemon would hold in
// memory.
#pragma once

#include "input/backend.h"
#include "problem.h"

// Puts SDL in front of an open event node, which stays open to wake the reader and hold the lock.
bool sdl_wrap(Device *device, const char *path, bool gamepad, Problem *problem);

// The module's one export. Returns NULL, or SDL's reason.
typedef const char *SdlWrap(Device *device, const char *path, bool gamepad);
SdlWrap trackrod_sdl_wrap;
