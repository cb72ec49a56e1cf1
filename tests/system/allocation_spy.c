// Preloaded into the daemon, it counts calls to the allocator by the name of the calling thread.
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static atomic_long on_tick, on_loader;

static void note(void) {
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    on_tick += strcmp(name, "tick") == 0;
    on_loader += strcmp(name, "loader") == 0;
}

void *malloc(size_t size) {
    note();
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    note();
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    note();
    return __libc_realloc(block, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    note();
    return __libc_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = aligned_alloc(alignment, size);
    return *block == NULL;
}

void free(void *block) {
    if (block)
        note();
    __libc_free(block);
}

__attribute__((destructor)) static void report(void) {
    fprintf(stderr, "allocator calls: tick %ld, loader %ld\n", (long)on_tick, (long)on_loader);
}
