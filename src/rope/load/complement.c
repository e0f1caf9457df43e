/* Principal pivoting: guess which rows are equations, solve those, and change the wrong guesses.
 * Changing them all is quick but can cycle, so once that stops gaining only the first is changed,
 * by Murty's rule. */
#include "rope/load/complement.h"

#include <stdbool.h>

/* Rows that say the same, as four falls to one block do, share their x by this much give. */
#define GIVE 1e-5

enum { SPARE_TRIES = 32 };

static void subtract_scaled(double *restrict row, const double *restrict other, double factor,
                            uint32_t count)
{
    for (uint32_t c = 0; c < count; c++) {
        row[c] -= factor * other[c];
    }
}

/* By Gaussian elimination. The diagonal is the largest in practice, so it needs no pivoting. */
static void solve_equations(const pl_complement *problem, const bool *is_equation)
{
    uint32_t indices[PL_MAX_COMPLEMENT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < problem->count; i++) {
        problem->x[i] = 0;
        indices[count] = i;
        count += is_equation[i];
    }
    const size_t stride = count + 1;
    for (uint32_t r = 0; r < count; r++) {
        double *row = problem->work + r * stride;
        for (uint32_t c = 0; c < count; c++) {
            row[c] = pl_complement_row(problem, indices[r])[indices[c]];
        }
        row[r] *= count > 1 ? 1 + GIVE : 1;
        row[count] = problem->wanted[indices[r]];
        for (uint32_t k = 0; k < r; k++) {
            const double *above = problem->work + k * stride;
            if (above[k] > 0 && row[k] != 0) {
                subtract_scaled(row + k + 1, above + k + 1, row[k] / above[k], count - k);
            }
        }
    }
    for (uint32_t r = count; r-- > 0;) {
        const double *row = problem->work + r * stride;
        double left = row[count];
        for (uint32_t c = r + 1; c < count; c++) {
            left -= row[c] * problem->x[indices[c]];
        }
        problem->x[indices[r]] = row[r] > 0 ? left / row[r] : 0;
    }
}

static bool is_wrong(const pl_complement *problem, bool is_equation, uint32_t row)
{
    if (is_equation) {
        return problem->x[row] < 0;
    }
    double lack = problem->wanted[row];
    for (uint32_t c = 0; c < problem->count; c++) {
        lack -= pl_complement_row(problem, row)[c] * problem->x[c];
    }
    return lack > 0;
}

void pl_complement_solve(const pl_complement *problem)
{
    bool is_equation[PL_MAX_COMPLEMENT];
    for (uint32_t i = 0; i < problem->count; i++) {
        is_equation[i] = problem->x[i] > 0;
    }
    uint32_t fewest_wrong = UINT32_MAX;
    for (uint32_t tries = 0; tries < problem->count + SPARE_TRIES; tries++) {
        solve_equations(problem, is_equation);
        uint32_t count = 0;
        for (uint32_t row = 0; row < problem->count; row++) {
            count += is_wrong(problem, is_equation[row], row);
        }
        if (count == 0) {
            return;
        }
        for (uint32_t row = 0, changes = count < fewest_wrong ? count : 1;
             row < problem->count && changes > 0; row++) {
            if (is_wrong(problem, is_equation[row], row)) {
                is_equation[row] = !is_equation[row];
                changes--;
            }
        }
        fewest_wrong = count < fewest_wrong ? count : fewest_wrong;
    }
    for (uint32_t i = 0; i < problem->count; i++) {
        problem->x[i] = problem->x[i] > 0 ? problem->x[i] : 0;
    }
}
