// Three-dimensional vectors: one in doubles (Vec3), or one for each wheel in floats (Vec3x4).
#pragma once

#include "math/quad.h"

// Defines NAME_add, _sub, _scale, _dot and _cross.
#define VECTOR_TYPE(Vector, Scalar, name) \
    typedef struct { \
        Scalar x, y, z; \
    } Vector; \
    static inline Vector name##_add(Vector a, Vector b) { \
        return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; \
    } \
    static inline Vector name##_sub(Vector a, Vector b) { \
        return (Vector){a.x - b.x, a.y - b.y, a.z - b.z}; \
    } \
    static inline Vector name##_scale(Vector a, Scalar k) { \
        return (Vector){a.x * k, a.y * k, a.z * k}; \
    } \
    static inline Scalar name##_dot(Vector a, Vector b) { \
        return a.x * b.x + a.y * b.y + a.z * b.z; \
    } \
    static inline Vector name##_cross(Vector a, Vector b) { \
        return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; \
    }

VECTOR_TYPE(Vec3, double, vec)
VECTOR_TYPE(Vec3x4, Quad, vec4)

static inline Vec3x4 vec4_from(Vec3 a) {
    return (Vec3x4){quad((float)a.x), quad((float)a.y), quad((float)a.z)};
}

static inline Vec3 vec4_sum(Vec3x4 a) {
    Quad m[4] = {a.x, a.y, a.z, a.z};
    quad_transpose(m);
    Quad sum = (m[0] + m[1]) + (m[2] + m[3]);
    return (Vec3){sum[0], sum[1], sum[2]};
}

typedef struct {
    double w, x, y, z;
} Quaternion;

// The body's axes as seen in the world.
typedef struct {
    Vec3 forward, left, up;
} Axes;

static inline Axes axes_from(Quaternion q) {
    double xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    return (Axes){{1 - 2 * (yy + zz), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)},
                  {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (xx + zz), 2 * (q.y * q.z + q.w * q.x)},
                  {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (xx + yy)}};
}

static inline Vec3 to_world(const Axes *axes, Vec3 a) {
    return vec_add(vec_add(vec_scale(axes->forward, a.x), vec_scale(axes->left, a.y)),
                   vec_scale(axes->up, a.z));
}

static inline Vec3 to_body(const Axes *axes, Vec3 a) {
    return (Vec3){vec_dot(axes->forward, a), vec_dot(axes->left, a), vec_dot(axes->up, a)};
}

static inline Vec3x4 to_world4(const Axes *axes, Vec3x4 a) {
    return vec4_add(
        vec4_add(vec4_scale(vec4_from(axes->forward), a.x), vec4_scale(vec4_from(axes->left), a.y)),
        vec4_scale(vec4_from(axes->up), a.z));
}

static inline Vec3x4 to_body4(const Axes *axes, Vec3x4 a) {
    return (Vec3x4){vec4_dot(vec4_from(axes->forward), a), vec4_dot(vec4_from(axes->left), a),
                    vec4_dot(vec4_from(axes->up), a)};
}

static inline Quaternion quaternion_product(Quaternion a, Quaternion b) {
    return (Quaternion){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}
