#include "sdl/module.h"

#include <dlfcn.h>
#include <stddef.h>

bool sdl_wrap(Device *device, const char *path, bool gamepad, Problem *problem) {
    void *module = dlopen("$ORIGIN/../lib/trackrod/sdl.so", RTLD_NOW | RTLD_NODELETE);
    if (!module)
        return problem_set(problem, "it needs SDL; install the package trackrod-sdl (%s)",
                           dlerror());
    SdlWrap *wrap = (SdlWrap *)dlsym(module, "trackrod_sdl_wrap");
    const char *error = wrap ? wrap(device, path, gamepad) : dlerror();
    if (error)
        problem_set(problem, "SDL: %s", error);
    dlclose(module);
    return error == NULL;
}
