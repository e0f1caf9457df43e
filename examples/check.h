/* The examples stop at the first failure. A game would log plumb_world_last_error, and go on. */
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "plumb/base.h"

static inline void check(plumb_status status)
{
    if (status != PLUMB_OK) {
        (void)fprintf(stderr, "%s\n", plumb_status_message(status));
        exit(EXIT_FAILURE);
    }
}

#endif
