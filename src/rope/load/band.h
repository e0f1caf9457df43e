/* A square matrix whose entries lie near its diagonal, and its LU factors. */
#ifndef PL_ROPE_LOAD_BAND_H
#define PL_ROPE_LOAD_BAND_H

#include <stddef.h>
#include <stdint.h>

typedef struct pl_band {
    uint32_t size;
    uint32_t reach;   /* of the entries from the diagonal */
    double *entries;  /* pl_band_room of them */
    uint32_t *pivots; /* one for each row */
} pl_band;

/* Pivoting doubles the reach above the diagonal. */
static inline size_t pl_band_room(const pl_band *band)
{
    return (size_t)band->size * (3 * band->reach + 1);
}

/* Indexed by column, within the band. */
static inline double *pl_band_row(const pl_band *band, uint32_t row)
{
    return band->entries + (size_t)row * 3 * band->reach + band->reach;
}

void pl_band_set_identity(const pl_band *band);
/* In place. It must not be singular. */
void pl_band_factor(const pl_band *band);
/* Replaces a vector with the inverse times it. */
void pl_band_solve(const pl_band *factors, double *vector);

#endif
