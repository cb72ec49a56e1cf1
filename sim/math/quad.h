// Four floats, usually one for each wheel. Every operation gives the same bits on every processor:
// IEEE arithmetic without contraction, and SLEEF's "cinz" functions.
#pragma once

// <sleef.h> includes every x86 intrinsic, which costs each file more than its own code does.
// It needs only SSE2, so GCC's and Clang's <x86intrin.h> are marked as read.
#if defined(__x86_64__) && !defined(__AVX__)
#include <emmintrin.h>
#define _X86INTRIN_H_INCLUDED
#define __X86INTRIN_H
#endif

#include <sleef.h>
#include <stdbool.h>
#include <stdint.h>

typedef float Quad __attribute__((vector_size(16)));
typedef int32_t QuadMask __attribute__((vector_size(16)));

static inline Quad quad(float x) {
    return (Quad){x, x, x, x};
}

static inline Quad quad_select(QuadMask where, Quad yes, Quad no) {
    return (Quad)((where & (QuadMask)yes) | (~where & (QuadMask)no));
}

#if defined(__x86_64__)
#define SLEEF(function) Sleef_cinz_##function##sse2
typedef Sleef___m128_2 QuadPair;
#define quad_sqrt _mm_sqrt_ps
#define quad_min _mm_min_ps
#define quad_max _mm_max_ps
#elif defined(__aarch64__)
#define SLEEF(function) Sleef_cinz_##function##advsimdnofma
typedef Sleef_float32x4_t_2 QuadPair;
#define quad_sqrt vsqrtq_f32
static inline Quad quad_min(Quad a, Quad b) {
    return quad_select(a < b, a, b);
}
static inline Quad quad_max(Quad a, Quad b) {
    return quad_select(a > b, a, b);
}
#else
#error "Trackrod needs x86-64 or 64-bit Arm"
#endif

// AVX2 gives the same bits in fewer instructions. An unoptimised build goes without, which lets a
// test compare the two.
#if defined(__x86_64__) && defined(__OPTIMIZE__)
#define WITH_AVX2 __attribute__((target("avx2")))
#define has_avx2() __builtin_cpu_supports("avx2")
#else
#define WITH_AVX2
#define has_avx2() false
#endif

#define quad_sin SLEEF(sinf4_u35)
#define quad_sincos SLEEF(sincosf4_u35) // .x is the sine
#define quad_atan SLEEF(atanf4_u35)
#define quad_atan2 SLEEF(atan2f4_u35)
#define quad_exp SLEEF(expf4_u10)
#define quad_cbrt SLEEF(cbrtf4_u35)
#define quad_pow SLEEF(fastpowf4_u3500)

#define exact_sin Sleef_cinz_sind1_u10purec
#define exact_atan2 Sleef_cinz_atan2d1_u10purec
#define exact_cos Sleef_cinz_cosd1_u10purec

static inline bool quad_any(QuadMask mask) {
    typedef int64_t Halves __attribute__((vector_size(16)));
    return (((Halves)mask)[0] | ((Halves)mask)[1]) != 0;
}

static inline Quad quad_from_whole(QuadMask whole) {
    return __builtin_convertvector(whole, Quad);
}

// Out of range, processors disagree; so it is clamped first, which also ends a NaN.
static inline QuadMask quad_floor(Quad x) {
    x = quad_min(quad_max(x, quad(-1e9F)), quad(1e9F));
    QuadMask whole = __builtin_convertvector(x, QuadMask);
    return whole + (quad_from_whole(whole) > x);
}

// To the nearest whole number, for sizes below 2²².
static inline Quad quad_round(Quad x) {
    const float shift = 0x1.8p23F;
    return x + shift - shift;
}

static inline Quad quad_fraction(Quad x) {
    return x - quad_from_whole(quad_floor(x));
}

static inline void quad_store(float to[4], Quad from) {
    __builtin_memcpy(to, &from, sizeof from);
}

static inline Quad quad_abs(Quad x) {
    return (Quad)((QuadMask)x & INT32_MAX);
}

// +1 or -1, by the sign bit.
static inline Quad quad_sign(Quad x) {
    return (Quad)(((QuadMask)x & INT32_MIN) | (QuadMask)quad(1));
}

static inline Quad quad_clamp(Quad x, float least, float most) {
    return quad_min(quad_max(x, quad(least)), quad(most));
}

// Rounds a vanishing value to zero before it turns subnormal.
static inline Quad quad_flush(Quad x) {
    const float speck = 1e-9F;
    return x + speck - speck;
}

// Axle by axle, so that swapping left and right gives the same bits.
static inline float quad_sum(Quad x) {
    return (x[0] + x[1]) + (x[2] + x[3]);
}

static inline void quad_transpose(Quad m[4]) {
    Quad a = __builtin_shufflevector(m[0], m[1], 0, 4, 1, 5);
    Quad b = __builtin_shufflevector(m[2], m[3], 0, 4, 1, 5);
    Quad c = __builtin_shufflevector(m[0], m[1], 2, 6, 3, 7);
    Quad d = __builtin_shufflevector(m[2], m[3], 2, 6, 3, 7);
    m[0] = __builtin_shufflevector(a, b, 0, 1, 4, 5);
    m[1] = __builtin_shufflevector(a, b, 2, 3, 6, 7);
    m[2] = __builtin_shufflevector(c, d, 0, 1, 4, 5);
    m[3] = __builtin_shufflevector(c, d, 2, 3, 6, 7);
}
