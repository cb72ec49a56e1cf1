#include "sdl/module.h"

#include <dlfcn.h>
#include <stddef.h>

bool sdl_wrap(Device *device, const char *path, bool gamepad, Problem *problem) {
    void *module = dlopen("$ORIGIN/../lib/trackrod/sdl.so", RTLD_NOW | RTLD_NODELETE);
    SdlWrap *wrap = module ? (SdlWrap *)dlsym(module, "trackrod_sdl_wrap") : NULL;
    const char *error = wrap ? wrap(device, path, gamepad) : dlerror();
    if (error)
        problem_set(problem, "SDL: %s", error);
    if (module)
        dlclose(module);
    return error == NULL;
}
