/* Eight lanes, with AVX2. Only for base/wide.h; scalar.h says what each operation does. */
#ifndef PL_BASE_WIDE_AVX2_H
#define PL_BASE_WIDE_AVX2_H

#include <immintrin.h>

#define PL_LANES 8
#define PL_WIDE(name) name##_avx2

typedef __m256 wide;
typedef __m256 wide_mask;

PL_INLINE wide w_all(float a) { return _mm256_set1_ps(a); }
PL_INLINE wide w_load(const float *from) { return _mm256_loadu_ps(from); }
PL_INLINE void w_store(float *to, wide a) { _mm256_storeu_ps(to, a); }
PL_INLINE wide w_add(wide a, wide b) { return _mm256_add_ps(a, b); }
PL_INLINE wide w_sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
PL_INLINE wide w_mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
PL_INLINE wide w_div(wide a, wide b) { return _mm256_div_ps(a, b); }
PL_INLINE wide w_sqrt(wide a) { return _mm256_sqrt_ps(a); }
PL_INLINE wide w_neg(wide a) { return _mm256_xor_ps(a, w_all(-0.0f)); }
PL_INLINE wide w_abs(wide a) { return _mm256_andnot_ps(w_all(-0.0f), a); }
PL_INLINE wide w_min(wide a, wide b) { return _mm256_min_ps(a, b); }
PL_INLINE wide w_max(wide a, wide b) { return _mm256_max_ps(a, b); }
PL_INLINE wide_mask w_less(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
PL_INLINE wide_mask w_at_most(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
PL_INLINE wide_mask w_and(wide_mask a, wide_mask b) { return _mm256_and_ps(a, b); }
PL_INLINE wide_mask w_or(wide_mask a, wide_mask b) { return _mm256_or_ps(a, b); }
PL_INLINE wide_mask w_and_not(wide_mask a, wide_mask b) { return _mm256_andnot_ps(b, a); }
PL_INLINE wide w_keep(wide_mask mask, wide a) { return _mm256_and_ps(mask, a); }
PL_INLINE uint32_t w_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps(mask); }

/* GCC 12 compares the mask anew before each blend that it can see into. */
PL_INLINE wide w_select(wide_mask mask, wide a, wide b)
{
#if defined(__GNUC__) && !defined(__clang__)
    wide chosen;
    __asm__("vblendvps {%3, %2, %1, %0|%0, %1, %2, %3}"
            : "=x"(chosen)
            : "x"(b), "xm"(a), "x"(mask));
    return chosen;
#else
    return _mm256_blendv_ps(b, a, mask);
#endif
}

/* Transposes the low halves as one four-by-four matrix, and the high halves as another. */
PL_INLINE void w_transpose_halves(const wide in[4], wide out[4])
{
    wide low01 = _mm256_unpacklo_ps(in[0], in[1]);
    wide low23 = _mm256_unpacklo_ps(in[2], in[3]);
    wide high01 = _mm256_unpackhi_ps(in[0], in[1]);
    wide high23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    out[1] = _mm256_shuffle_ps(low01, low23, 0xEE);
    out[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    out[3] = _mm256_shuffle_ps(high01, high23, 0xEE);
}

PL_INLINE void w_load_records(const float *const records[PL_LANES], size_t offset, wide out[4])
{
    wide pairs[4] = {_mm256_loadu2_m128(records[4] + offset, records[0] + offset),
                     _mm256_loadu2_m128(records[5] + offset, records[1] + offset),
                     _mm256_loadu2_m128(records[6] + offset, records[2] + offset),
                     _mm256_loadu2_m128(records[7] + offset, records[3] + offset)};
    w_transpose_halves(pairs, out);
}

PL_INLINE void w_store_records(float *const records[PL_LANES], size_t offset, const wide in[4])
{
    wide pairs[4];
    w_transpose_halves(in, pairs);
    _mm256_storeu2_m128(records[4] + offset, records[0] + offset, pairs[0]);
    _mm256_storeu2_m128(records[5] + offset, records[1] + offset, pairs[1]);
    _mm256_storeu2_m128(records[6] + offset, records[2] + offset, pairs[2]);
    _mm256_storeu2_m128(records[7] + offset, records[3] + offset, pairs[3]);
}

#endif
