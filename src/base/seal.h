/* The header of a saved state, which says what it is and shows that it is whole. */
#ifndef PL_BASE_SEAL_H
#define PL_BASE_SEAL_H

#include "base/check.h"

typedef struct pl_seal {
    char kind[12]; /* such as "plumb world", padded with zeros */
    uint32_t format;
    uint64_t label;
    uint64_t size;     /* of the whole state, this header included */
    uint64_t checksum; /* of all the rest */
} pl_seal;

/* Ends a save of `size` bytes: writes the header, with the model's kind, format and label, if there
 * was room for it all. A null state only asked for the size. */
plumb_status pl_seal_if_whole(const pl_seal *model, void *state, size_t capacity, size_t size);

/* That a state is whole, and of the model's kind, format and label. The error may be null. */
plumb_status pl_check_seal(plumb_error *error, const pl_seal *model, const void *state,
                           size_t size);

#endif
