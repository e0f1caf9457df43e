/* Murty's method: guess which rows are equations, solve those, and change the first wrong guess. */
#include "rope/load/complement.h"

#include <stdbool.h>

/* Rows that say the same, as four falls to one block do, share their x by this much give. */
#define GIVE 1e-5

/* By Gaussian elimination. The diagonal is the largest in practice, so it needs no pivoting. */
static void solve_equations(pl_complement *problem, uint32_t active)
{
    double rows[PL_MAX_COMPLEMENT][PL_MAX_COMPLEMENT + 1];
    uint32_t indices[PL_MAX_COMPLEMENT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < problem->count; i++) {
        problem->x[i] = 0;
        indices[count] = i;
        count += active >> i & 1;
    }
    for (uint32_t r = 0; r < count; r++) {
        for (uint32_t c = 0; c < count; c++) {
            rows[r][c] =
                problem->matrix[indices[r]][indices[c]] * (r == c && count > 1 ? 1 + GIVE : 1);
        }
        rows[r][count] = problem->wanted[indices[r]];
        for (uint32_t above = 0; above < r; above++) {
            double factor = rows[above][above] > 0 ? rows[r][above] / rows[above][above] : 0;
            for (uint32_t c = above + 1; factor != 0 && c <= count; c++) {
                rows[r][c] -= factor * rows[above][c];
            }
        }
    }
    for (uint32_t r = count; r-- > 0;) {
        double left = rows[r][count];
        for (uint32_t c = r + 1; c < count; c++) {
            left -= rows[r][c] * problem->x[indices[c]];
        }
        problem->x[indices[r]] = rows[r][r] > 0 ? left / rows[r][r] : 0;
    }
}

static bool is_wrong(const pl_complement *problem, uint32_t active, uint32_t row)
{
    if (active >> row & 1) {
        return problem->x[row] < 0;
    }
    double lack = problem->wanted[row];
    for (uint32_t c = 0; c < problem->count; c++) {
        lack -= problem->matrix[row][c] * problem->x[c];
    }
    return lack > 0;
}

void pl_complement_solve(pl_complement *problem)
{
    uint32_t active = 0;
    for (uint32_t i = 0; i < problem->count; i++) {
        active |= (uint32_t)(problem->wanted[i] > 0) << i;
    }
    for (uint32_t tries = 0; tries <= 3 * problem->count; tries++) {
        solve_equations(problem, active);
        uint32_t row = 0;
        while (row < problem->count && !is_wrong(problem, active, row)) {
            row++;
        }
        if (row == problem->count) {
            return;
        }
        active ^= 1u << row;
    }
    for (uint32_t i = 0; i < problem->count; i++) {
        problem->x[i] = problem->x[i] > 0 ? problem->x[i] : 0;
    }
}
