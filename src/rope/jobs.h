/* The workers' part of the ropes' step. */
#ifndef PL_ROPE_JOBS_H
#define PL_ROPE_JOBS_H

#include "rope/ropes.h"

/* Starts solving the active ropes, which have their neighbours and their outlines. */
void pl_jobs_begin(pl_ropes *ropes);
/* Waits for that. Each rope has then gone as far with its finish as it could alone. False if there
 * was no room to solve them. */
bool pl_jobs_finish(pl_ropes *ropes);

#endif
