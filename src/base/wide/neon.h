/* Four lanes, on AArch64. Only for base/wide.h; scalar.h says what each operation does. */
#ifndef PL_BASE_WIDE_NEON_H
#define PL_BASE_WIDE_NEON_H

#include <arm_neon.h>

#define PL_LANES 4
#define PL_WIDE(name) name##_neon

typedef float32x4_t wide;
typedef uint32x4_t wide_mask;

PL_INLINE wide w_all(float a) { return vdupq_n_f32(a); }
PL_INLINE wide w_load(const float *from) { return vld1q_f32(from); }
PL_INLINE void w_store(float *to, wide a) { vst1q_f32(to, a); }
PL_INLINE wide w_add(wide a, wide b) { return vaddq_f32(a, b); }
PL_INLINE wide w_sub(wide a, wide b) { return vsubq_f32(a, b); }
PL_INLINE wide w_mul(wide a, wide b) { return vmulq_f32(a, b); }
PL_INLINE wide w_div(wide a, wide b) { return vdivq_f32(a, b); }
PL_INLINE wide w_sqrt(wide a) { return vsqrtq_f32(a); }
PL_INLINE wide w_neg(wide a) { return vnegq_f32(a); }
PL_INLINE wide w_abs(wide a) { return vabsq_f32(a); }
/* NEON's own minimum and maximum treat -0 and NaN unlike the other paths. */
PL_INLINE wide w_min(wide a, wide b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
PL_INLINE wide w_max(wide a, wide b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
PL_INLINE wide_mask w_less(wide a, wide b) { return vcltq_f32(a, b); }
PL_INLINE wide_mask w_at_most(wide a, wide b) { return vcleq_f32(a, b); }
PL_INLINE wide_mask w_and(wide_mask a, wide_mask b) { return vandq_u32(a, b); }
PL_INLINE wide_mask w_or(wide_mask a, wide_mask b) { return vorrq_u32(a, b); }
PL_INLINE wide_mask w_and_not(wide_mask a, wide_mask b) { return vbicq_u32(a, b); }
PL_INLINE wide w_select(wide_mask mask, wide a, wide b) { return vbslq_f32(mask, a, b); }
PL_INLINE wide w_keep(wide_mask mask, wide a) { return vbslq_f32(mask, a, w_all(0)); }

PL_INLINE uint32_t w_bits(wide_mask mask)
{
    static const uint32_t lane_bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(lane_bits)));
}

PL_INLINE void w_transpose(const wide in[4], wide out[4])
{
    float32x4x2_t even = vzipq_f32(in[0], in[2]);
    float32x4x2_t odd = vzipq_f32(in[1], in[3]);
    out[0] = vzip1q_f32(even.val[0], odd.val[0]);
    out[1] = vzip2q_f32(even.val[0], odd.val[0]);
    out[2] = vzip1q_f32(even.val[1], odd.val[1]);
    out[3] = vzip2q_f32(even.val[1], odd.val[1]);
}

PL_INLINE void w_load_records(const float *const records[PL_LANES], size_t offset, wide out[4])
{
    wide rows[4] = {w_load(records[0] + offset), w_load(records[1] + offset),
                    w_load(records[2] + offset), w_load(records[3] + offset)};
    w_transpose(rows, out);
}

PL_INLINE void w_store_records(float *const records[PL_LANES], size_t offset, const wide in[4])
{
    wide rows[4];
    w_transpose(in, rows);
    for (uint32_t i = 0; i < 4; i++) {
        w_store(records[i] + offset, rows[i]);
    }
}

#endif
