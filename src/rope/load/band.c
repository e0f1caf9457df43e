#include "rope/load/band.h"

#include <string.h>

#include "base/scalar.h"

/* One past the last row or column that is within so many reaches of the diagonal. */
static uint32_t end_after(const pl_band *band, uint32_t index, uint32_t reaches)
{
    return pl_min_u32(index + reaches * band->reach + 1, band->size);
}

void pl_band_set_identity(const pl_band *band)
{
    memset(band->entries, 0, pl_band_room(band) * sizeof *band->entries);
    for (uint32_t i = 0; i < band->size; i++) {
        pl_band_row(band, i)[i] = 1;
    }
}

static void swap(double *a, double *b)
{
    double kept = *a;
    *a = *b;
    *b = kept;
}

static uint32_t pivot_for(const pl_band *band, uint32_t column)
{
    uint32_t best = column;
    for (uint32_t row = column + 1; row < end_after(band, column, 1); row++) {
        if (fabs(pl_band_row(band, row)[column]) > fabs(pl_band_row(band, best)[column])) {
            best = row;
        }
    }
    return best;
}

void pl_band_factor(const pl_band *band)
{
    for (uint32_t k = 0; k < band->size; k++) {
        double *top = pl_band_row(band, k);
        uint32_t end = end_after(band, k, 2);
        band->pivots[k] = pivot_for(band, k);
        for (uint32_t column = k; band->pivots[k] != k && column < end; column++) {
            swap(&top[column], &pl_band_row(band, band->pivots[k])[column]);
        }
        top[k] = 1 / top[k];
        for (uint32_t i = k + 1; i < end_after(band, k, 1); i++) {
            double *row = pl_band_row(band, i);
            double factor = row[k] *= top[k];
            for (uint32_t column = k + 1; factor != 0 && column < end; column++) {
                row[column] -= factor * top[column];
            }
        }
    }
}

void pl_band_solve(const pl_band *factors, double *vector)
{
    for (uint32_t k = 0; k < factors->size; k++) {
        swap(&vector[k], &vector[factors->pivots[k]]);
        for (uint32_t i = k + 1; vector[k] != 0 && i < end_after(factors, k, 1); i++) {
            vector[i] -= pl_band_row(factors, i)[k] * vector[k];
        }
    }
    for (uint32_t k = factors->size; k-- > 0;) {
        const double *row = pl_band_row(factors, k);
        double left = vector[k];
        for (uint32_t column = k + 1; column < end_after(factors, k, 2); column++) {
            left -= row[column] * vector[column];
        }
        vector[k] = left * row[k];
    }
}
