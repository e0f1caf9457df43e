/* The direct solves under loads, checked by putting their answers back in. */
#include "rope/load/band.h"
#include "rope/load/complement.h"
#include "support/test.h"

enum { TRIALS = 300, MOST_ROWS = 40, MOST_REACH = 6 };

static double random_entry(uint64_t *seed) { return (double)random_between(seed, -1, 1); }

/* Zeros on the diagonal need pivoting. Swapping rows in pairs moves a heavy diagonal off it. */
static void fill_band(const pl_band *band, double dense[MOST_ROWS][MOST_ROWS], uint64_t *seed)
{
    pl_band_set_identity(band);
    for (uint32_t r = 0; r < band->size; r++) {
        uint32_t heavy = (r ^ 1) < band->size ? r ^ 1 : r;
        for (uint32_t c = r - pl_min_u32(r, band->reach); c < band->size && c <= r + band->reach;
             c++) {
            double light = c == r ? 0 : random_entry(seed);
            pl_band_row(band, r)[c] = dense[r][c] = c == heavy ? 3 * MOST_REACH : light;
        }
    }
}

static void a_band_solve_undoes_its_matrix(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        double entries[MOST_ROWS * (3 * MOST_REACH + 1)];
        uint32_t pivots[MOST_ROWS];
        pl_band band = {.entries = entries, .pivots = pivots};
        band.size = 1 + random_below(&seed, MOST_ROWS);
        band.reach = 1 + random_below(&seed, MOST_REACH);
        double dense[MOST_ROWS][MOST_ROWS] = {{0}};
        fill_band(&band, dense, &seed);
        double answer[MOST_ROWS] = {0};
        double vector[MOST_ROWS] = {0};
        for (uint32_t c = 0; c < band.size; c++) {
            answer[c] = random_entry(&seed);
            for (uint32_t r = 0; r < band.size; r++) {
                vector[r] += dense[r][c] * answer[c];
            }
        }
        pl_band_factor(&band);
        pl_band_solve(&band, vector);
        for (uint32_t r = 0; r < band.size; r++) {
            assert_near(vector[r], answer[r], 1e-12);
        }
    }
}

/* As limits make it: a sum over the bodies' freedoms, and a little softness. The guess is random.
 */
static void fill_problem(const pl_complement *problem, uint64_t *seed)
{
    double pulls[MOST_ROWS][MOST_ROWS] = {{0}};
    for (uint32_t r = 0; r < problem->count; r++) {
        for (uint32_t k = 0; k < MOST_ROWS; k++) {
            pulls[r][k] = random_entry(seed);
        }
        for (uint32_t c = 0; c <= r; c++) {
            double sum = r == c ? 0.1 : 0;
            for (uint32_t k = 0; k < MOST_ROWS; k++) {
                sum += pulls[r][k] * pulls[c][k];
            }
            pl_complement_row(problem, r)[c] = pl_complement_row(problem, c)[r] = sum;
        }
        problem->wanted[r] = random_entry(seed);
        problem->x[r] = random_entry(seed);
    }
}

static void each_row_has_enough_and_only_those_in_need_pull(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        double room[PL_COMPLEMENT_ROOM(MOST_ROWS)];
        pl_complement problem = pl_complement_in(room, 1 + random_below(&seed, MOST_ROWS));
        fill_problem(&problem, &seed);
        pl_complement_solve(&problem);
        for (uint32_t r = 0; r < problem.count; r++) {
            double spare = -problem.wanted[r];
            for (uint32_t c = 0; c < problem.count; c++) {
                spare += pl_complement_row(&problem, r)[c] * problem.x[c];
            }
            assert_at_least(problem.x[r], 0);
            assert_between(spare, -1e-3, problem.x[r] > 0 ? 1e-3 : INFINITY);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_band_solve_undoes_its_matrix),
        cmocka_unit_test(each_row_has_enough_and_only_those_in_need_pull),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
