// A function of two quads at once, in place. With AVX2 that is one call, for the same bits.
#pragma once

#include "math/quad.h"

#if defined(__x86_64__)
typedef float Octet __attribute__((vector_size(32)));

// <sleef.h> declares the wide functions only where the whole file is compiled for AVX.
#define PAIRED(function) \
    WITH_AVX2 __attribute__((const)) Octet Sleef_cinz_##function##f8_u35avx(Octet); \
    WITH_AVX2 static inline void wide_##function(Quad x[2]) { \
        Octet y = Sleef_cinz_##function##f8_u35avx( \
            __builtin_shufflevector(x[0], x[1], 0, 1, 2, 3, 4, 5, 6, 7)); \
        x[0] = __builtin_shufflevector(y, y, 0, 1, 2, 3); \
        x[1] = __builtin_shufflevector(y, y, 4, 5, 6, 7); \
    }
PAIRED(atan)
PAIRED(sin)
#else
#define wide_atan(x) ((void)0)
#define wide_sin(x) ((void)0)
#endif

static inline void pair_atan(Quad x[2]) {
    if (has_avx2())
        wide_atan(x);
    else
        x[0] = quad_atan(x[0]), x[1] = quad_atan(x[1]);
}

static inline void pair_sin(Quad x[2]) {
    if (has_avx2())
        wide_sin(x);
    else
        x[0] = quad_sin(x[0]), x[1] = quad_sin(x[1]);
}
