/* Wide floats: PL_LANES numbers that move in step.
 *
 * A file named *_wide.c is compiled once for each instruction set, and PL_WIDE gives each copy of a
 * function its own name. Any other file gets the scalar twin. Every operation is exactly rounded
 * and works on each lane alone, so a lane's result is the same at any width. Keep it so: no fused
 * multiply-add, no approximate reciprocal, and a mask on whatever only some lanes need. */
#ifndef PL_BASE_WIDE_H
#define PL_BASE_WIDE_H

#include "base/cpu.h"
#include "base/vec.h"

/* PL_OUTLINE keeps a rare or heavy part from costing its caller's quick path its registers. */
#ifdef _MSC_VER
#define PL_INLINE static __forceinline
#define PL_OUTLINE static __declspec(noinline)
#else
#define PL_INLINE static inline __attribute__((always_inline))
#define PL_OUTLINE static __attribute__((noinline))
#endif

#if defined(PL_WIDE_AVX2)
#include "base/wide/avx2.h"
#elif defined(PL_WIDE_SSE2)
#include "base/wide/sse2.h"
#elif defined(PL_WIDE_NEON)
#include "base/wide/neon.h"
#else
#include "base/wide/scalar.h"
#endif

#define PL_MAX_LANES 8

PL_INLINE wide w_zero(void) { return w_all(0); }
PL_INLINE wide w_square(wide a) { return w_mul(a, a); }
PL_INLINE wide w_scale(wide a, float s) { return w_mul(a, w_all(s)); }
PL_INLINE wide w_inverse(wide a) { return w_div(w_all(1), a); }
PL_INLINE wide w_clamp(wide a, wide low, wide high) { return w_min(w_max(a, low), high); }
PL_INLINE wide w_saturate(wide a) { return w_clamp(a, w_zero(), w_all(1)); }
PL_INLINE wide_mask w_greater(wide a, wide b) { return w_less(b, a); }
PL_INLINE wide_mask w_positive(wide a) { return w_less(w_zero(), a); }
PL_INLINE wide_mask w_negative(wide a) { return w_less(a, w_zero()); }
PL_INLINE wide_mask w_every_lane(void) { return w_at_most(w_zero(), w_zero()); }
PL_INLINE wide_mask w_no_lane(void) { return w_less(w_zero(), w_zero()); }
PL_INLINE bool w_any(wide_mask mask) { return w_bits(mask) != 0; }
PL_INLINE bool w_every(wide_mask mask) { return w_bits(mask) == (1u << PL_LANES) - 1; }

/* a + b·c, and a − b·c, each rounded twice. */
PL_INLINE wide w_add_mul(wide a, wide b, wide c) { return w_add(a, w_mul(b, c)); }
PL_INLINE wide w_sub_mul(wide a, wide b, wide c) { return w_sub(a, w_mul(b, c)); }
PL_INLINE wide w_lerp(wide a, wide b, wide t) { return w_add_mul(a, w_sub(b, a), t); }

/* −1 below zero, else 1. */
PL_INLINE wide w_sign(wide a) { return w_select(w_negative(a), w_all(-1), w_all(1)); }

/* One lane of a wide float in memory. */
PL_INLINE float w_get(const wide *a, uint32_t lane) { return ((const float *)a)[lane]; }
PL_INLINE void w_set(wide *a, uint32_t lane, float value) { ((float *)a)[lane] = value; }

typedef struct wide3 {
    wide x, y, z;
} wide3;

PL_INLINE wide3 w3(wide x, wide y, wide z) { return (wide3){x, y, z}; }
PL_INLINE wide3 w3_all(plumb_vec3 a) { return w3(w_all(a.x), w_all(a.y), w_all(a.z)); }
PL_INLINE wide3 w3_zero(void) { return w3(w_zero(), w_zero(), w_zero()); }
PL_INLINE wide3 w3_neg(wide3 a) { return w3(w_neg(a.x), w_neg(a.y), w_neg(a.z)); }
PL_INLINE wide3 w3_abs(wide3 a) { return w3(w_abs(a.x), w_abs(a.y), w_abs(a.z)); }

PL_INLINE wide3 w3_add(wide3 a, wide3 b)
{
    return w3(w_add(a.x, b.x), w_add(a.y, b.y), w_add(a.z, b.z));
}

PL_INLINE wide3 w3_sub(wide3 a, wide3 b)
{
    return w3(w_sub(a.x, b.x), w_sub(a.y, b.y), w_sub(a.z, b.z));
}

PL_INLINE wide3 w3_min(wide3 a, wide3 b)
{
    return w3(w_min(a.x, b.x), w_min(a.y, b.y), w_min(a.z, b.z));
}

PL_INLINE wide3 w3_max(wide3 a, wide3 b)
{
    return w3(w_max(a.x, b.x), w_max(a.y, b.y), w_max(a.z, b.z));
}

PL_INLINE wide3 w3_scale(wide3 a, wide s)
{
    return w3(w_mul(a.x, s), w_mul(a.y, s), w_mul(a.z, s));
}

/* a + b·s, and a − b·s */
PL_INLINE wide3 w3_add_scaled(wide3 a, wide3 b, wide s) { return w3_add(a, w3_scale(b, s)); }
PL_INLINE wide3 w3_sub_scaled(wide3 a, wide3 b, wide s) { return w3_sub(a, w3_scale(b, s)); }
PL_INLINE wide3 w3_lerp(wide3 a, wide3 b, wide t) { return w3_add_scaled(a, w3_sub(b, a), t); }

PL_INLINE wide w3_dot(wide3 a, wide3 b)
{
    return w_add(w_add(w_mul(a.x, b.x), w_mul(a.y, b.y)), w_mul(a.z, b.z));
}

PL_INLINE wide w3_length(wide3 a) { return w_sqrt(w3_dot(a, a)); }

PL_INLINE wide3 w3_cross(wide3 a, wide3 b)
{
    return w3(w_sub(w_mul(a.y, b.z), w_mul(a.z, b.y)), w_sub(w_mul(a.z, b.x), w_mul(a.x, b.z)),
              w_sub(w_mul(a.x, b.y), w_mul(a.y, b.x)));
}

PL_INLINE wide3 w3_select(wide_mask mask, wide3 a, wide3 b)
{
    return w3(w_select(mask, a.x, b.x), w_select(mask, a.y, b.y), w_select(mask, a.z, b.z));
}

PL_INLINE wide3 w3_keep(wide_mask mask, wide3 a)
{
    return w3(w_keep(mask, a.x), w_keep(mask, a.y), w_keep(mask, a.z));
}

PL_INLINE plumb_vec3 w3_get(const wide3 *a, uint32_t lane)
{
    return v3(w_get(&a->x, lane), w_get(&a->y, lane), w_get(&a->z, lane));
}

PL_INLINE void w3_set(wide3 *a, uint32_t lane, plumb_vec3 value)
{
    w_set(&a->x, lane, value.x);
    w_set(&a->y, lane, value.y);
    w_set(&a->z, lane, value.z);
}

/* From a frame's axes out to its parent's, and back. */
PL_INLINE wide3 w3_rotate(const pl_axes *axes, wide3 a)
{
    wide3 sum = w3_add_scaled(w3_scale(w3_all(axes->x), a.x), w3_all(axes->y), a.y);
    return w3_add_scaled(sum, w3_all(axes->z), a.z);
}

PL_INLINE wide3 w3_unrotate(const pl_axes *axes, wide3 a)
{
    return w3(w3_dot(w3_all(axes->x), a), w3_dot(w3_all(axes->y), a), w3_dot(w3_all(axes->z), a));
}

#endif
