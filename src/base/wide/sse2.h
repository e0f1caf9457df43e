/* Four lanes, on any x86-64. Only for base/wide.h; scalar.h says what each operation does. */
#ifndef PL_BASE_WIDE_SSE2_H
#define PL_BASE_WIDE_SSE2_H

#include <emmintrin.h>

#define PL_LANES 4
#define PL_WIDE(name) name##_sse2

typedef __m128 wide;
typedef __m128 wide_mask;

PL_INLINE wide w_all(float a) { return _mm_set1_ps(a); }
PL_INLINE wide w_load(const float *from) { return _mm_loadu_ps(from); }
PL_INLINE void w_store(float *to, wide a) { _mm_storeu_ps(to, a); }
PL_INLINE wide w_add(wide a, wide b) { return _mm_add_ps(a, b); }
PL_INLINE wide w_sub(wide a, wide b) { return _mm_sub_ps(a, b); }
PL_INLINE wide w_mul(wide a, wide b) { return _mm_mul_ps(a, b); }
PL_INLINE wide w_div(wide a, wide b) { return _mm_div_ps(a, b); }
PL_INLINE wide w_sqrt(wide a) { return _mm_sqrt_ps(a); }
PL_INLINE wide w_neg(wide a) { return _mm_xor_ps(a, w_all(-0.0f)); }
PL_INLINE wide w_abs(wide a) { return _mm_andnot_ps(w_all(-0.0f), a); }
PL_INLINE wide w_min(wide a, wide b) { return _mm_min_ps(a, b); }
PL_INLINE wide w_max(wide a, wide b) { return _mm_max_ps(a, b); }
PL_INLINE wide_mask w_less(wide a, wide b) { return _mm_cmplt_ps(a, b); }
PL_INLINE wide_mask w_at_most(wide a, wide b) { return _mm_cmple_ps(a, b); }
PL_INLINE wide_mask w_and(wide_mask a, wide_mask b) { return _mm_and_ps(a, b); }
PL_INLINE wide_mask w_or(wide_mask a, wide_mask b) { return _mm_or_ps(a, b); }
PL_INLINE wide_mask w_and_not(wide_mask a, wide_mask b) { return _mm_andnot_ps(b, a); }
PL_INLINE wide w_select(wide_mask mask, wide a, wide b)
{
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}
PL_INLINE wide w_keep(wide_mask mask, wide a) { return _mm_and_ps(mask, a); }
PL_INLINE uint32_t w_bits(wide_mask mask) { return (uint32_t)_mm_movemask_ps(mask); }

PL_INLINE void w_load_records(const float *const records[PL_LANES], size_t offset, wide out[4])
{
    for (uint32_t i = 0; i < 4; i++) {
        out[i] = w_load(records[i] + offset);
    }
    _MM_TRANSPOSE4_PS(out[0], out[1], out[2], out[3]);
}

PL_INLINE void w_store_records(float *const records[PL_LANES], size_t offset, const wide in[4])
{
    wide rows[4] = {in[0], in[1], in[2], in[3]};
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
    for (uint32_t i = 0; i < 4; i++) {
        w_store(records[i] + offset, rows[i]);
    }
}

#endif
