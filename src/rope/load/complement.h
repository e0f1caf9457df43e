/* A linear complementarity problem: x ≥ 0 and matrix·x ≥ wanted, with one of the two equal in each
 * row. */
#ifndef PL_ROPE_LOAD_COMPLEMENT_H
#define PL_ROPE_LOAD_COMPLEMENT_H

#include <stddef.h>
#include <stdint.h>

/* A solve's cost grows with the cube of its rows. */
#define PL_MAX_COMPLEMENT 256
/* In doubles. */
#define PL_COMPLEMENT_ROOM(count) ((size_t)(count) * (2 * (count) + 3))

typedef struct pl_complement {
    uint32_t count;
    double *matrix; /* by rows */
    double *wanted;
    double *x;
    double *work;
} pl_complement;

static inline pl_complement pl_complement_in(double *room, uint32_t count)
{
    double *wanted = room + (size_t)count * count;
    return (pl_complement){count, room, wanted, wanted + count, wanted + 2 * (size_t)count};
}

static inline double *pl_complement_row(const pl_complement *problem, uint32_t row)
{
    return problem->matrix + (size_t)row * problem->count;
}

/* Sets x, which is never negative. A row that no x can satisfy gets 0. The solve is quickest when x
 * starts above zero in just the rows where it will end so. */
void pl_complement_solve(const pl_complement *problem);

#endif
