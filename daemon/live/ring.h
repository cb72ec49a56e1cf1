// A bounded queue from one thread to another. Neither ever waits. All zeros is empty.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    _Alignas(64) atomic_size_t pushed;
    _Alignas(64) atomic_size_t popped;
} RingCounts;

static inline bool ring_push_bytes(RingCounts *counts, void *slots, size_t room, const void *item,
                                   size_t size) {
    size_t pushed = atomic_load_explicit(&counts->pushed, memory_order_relaxed);
    if (pushed - atomic_load_explicit(&counts->popped, memory_order_acquire) == room)
        return false;
    memcpy((char *)slots + pushed % room * size, item, size);
    atomic_store_explicit(&counts->pushed, pushed + 1, memory_order_release);
    return true;
}

static inline bool ring_pop_bytes(RingCounts *counts, const void *slots, size_t room, void *item,
                                  size_t size) {
    size_t popped = atomic_load_explicit(&counts->popped, memory_order_relaxed);
    if (popped == atomic_load_explicit(&counts->pushed, memory_order_acquire))
        return false;
    memcpy(item, (const char *)slots + popped % room * size, size);
    atomic_store_explicit(&counts->popped, popped + 1, memory_order_release);
    return true;
}

#define RING(Type, room) \
    struct { \
        RingCounts counts; \
        Type slot[room]; \
    }

// The conditional makes the compiler check the item's type.
#define RING_ARGUMENTS(ring, item) \
    &(ring)->counts, (ring)->slot, sizeof(ring)->slot / sizeof *(ring)->slot, \
        1 ? (item) : (ring)->slot, sizeof *(ring)->slot

// Each returns false if the ring was full, or empty.
#define ring_push(ring, item) ring_push_bytes(RING_ARGUMENTS(ring, item))
#define ring_pop(ring, item) ring_pop_bytes(RING_ARGUMENTS(ring, item))

// For the writer: the reader can only make it less.
#define ring_used(ring) ((ring)->counts.pushed - (ring)->counts.popped)
