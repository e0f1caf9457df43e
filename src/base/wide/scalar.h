/* One lane, in plain C: the definition of what every operation does. Only for base/wide.h. */
#ifndef PL_BASE_WIDE_SCALAR_H
#define PL_BASE_WIDE_SCALAR_H

#define PL_LANES 1
#define PL_WIDE(name) name##_scalar

typedef float wide;
typedef bool wide_mask;

PL_INLINE wide w_all(float a) { return a; }
PL_INLINE wide w_load(const float *from) { return *from; }
PL_INLINE void w_store(float *to, wide a) { *to = a; }
PL_INLINE wide w_add(wide a, wide b) { return a + b; }
PL_INLINE wide w_sub(wide a, wide b) { return a - b; }
PL_INLINE wide w_mul(wide a, wide b) { return a * b; }
PL_INLINE wide w_div(wide a, wide b) { return a / b; }
PL_INLINE wide w_sqrt(wide a) { return sqrtf(a); }
PL_INLINE wide w_neg(wide a) { return -a; }
PL_INLINE wide w_abs(wide a) { return fabsf(a); }
PL_INLINE wide w_min(wide a, wide b) { return a < b ? a : b; }
PL_INLINE wide w_max(wide a, wide b) { return a > b ? a : b; }
PL_INLINE wide_mask w_less(wide a, wide b) { return a < b; }
PL_INLINE wide_mask w_at_most(wide a, wide b) { return a <= b; }
PL_INLINE wide_mask w_and(wide_mask a, wide_mask b) { return a && b; }
PL_INLINE wide_mask w_or(wide_mask a, wide_mask b) { return a || b; }
PL_INLINE wide_mask w_and_not(wide_mask a, wide_mask b) { return a && !b; }
PL_INLINE wide w_select(wide_mask mask, wide a, wide b) { return mask ? a : b; }
PL_INLINE wide w_keep(wide_mask mask, wide a) { return mask ? a : 0; }
/* Bit n is lane n. */
PL_INLINE uint32_t w_bits(wide_mask mask) { return mask; }

/* Turns four floats from each lane's own record into four wide floats, and back. */
PL_INLINE void w_load_records(const float *const records[PL_LANES], size_t offset, wide out[4])
{
    for (uint32_t i = 0; i < 4; i++) {
        out[i] = records[0][offset + i];
    }
}

PL_INLINE void w_store_records(float *const records[PL_LANES], size_t offset, const wide in[4])
{
    for (uint32_t i = 0; i < 4; i++) {
        records[0][offset + i] = in[i];
    }
}

#endif
