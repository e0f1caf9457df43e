/* A small linear complementarity problem: x ≥ 0 and matrix·x ≥ wanted, with one of the two equal in
 * each row. */
#ifndef PL_ROPE_LOAD_COMPLEMENT_H
#define PL_ROPE_LOAD_COMPLEMENT_H

#include <stdint.h>

#define PL_MAX_COMPLEMENT 24

typedef struct pl_complement {
    uint32_t count;
    double matrix[PL_MAX_COMPLEMENT][PL_MAX_COMPLEMENT];
    double wanted[PL_MAX_COMPLEMENT];
    double x[PL_MAX_COMPLEMENT];
} pl_complement;

/* Sets x, which is never negative. A row that no x can satisfy gets 0. */
void pl_complement_solve(pl_complement *problem);

#endif
