/* One walk over all simulated state, warm-start values included, which hashes it, saves it or
 * restores it. Visit only plain data with no pointers and no padding. A change to any walk is a new
 * format: see src/world/state.c.
 *
 * A restore fills zeroed subjects that are not yet the world's, and must not change the host. What
 * it reads is untrusted: a walk requires that each count, index and kind is in range, and then
 * rebuilds what is derived from them. After a failure nothing more is read, and the subjects need
 * only be fit to be freed. */
#ifndef PL_BASE_VISIT_H
#define PL_BASE_VISIT_H

#include "base/context.h"

typedef enum pl_purpose { PL_HASHING, PL_SAVING, PL_RESTORING } pl_purpose;

typedef struct pl_visitor {
    pl_purpose purpose;
    uint64_t hash;
    char *output;      /* a save counts what it has no room for */
    const char *input; /* of a restore */
    size_t done, size;
    pl_context *context; /* of a restore: its memory, its error, and the host to read */
    plumb_status status;
} pl_visitor;

void pl_visit_bytes(pl_visitor *visitor, void *data, size_t bytes);

#define PL_VISIT(visitor, value) pl_visit_bytes(visitor, &(value), sizeof(value))

/* The members of a struct from `first` to `last`, inclusive. */
#define PL_VISIT_MEMBERS(visitor, object, first, last)                                             \
    pl_visit_bytes(visitor, &(object)->first,                                                      \
                   (size_t)((char *)(&(object)->last + 1) - (char *)&(object)->first))

/* Items that there is room for already. */
#define PL_VISIT_ITEMS(visitor, items, count)                                                      \
    pl_visit_bytes(visitor, items, (count) * sizeof(*(items)))

/* A PL_ARRAY's count. A restore gives it that many zeroed items, for the caller to visit. */
#define PL_VISIT_COUNT(visitor, array)                                                             \
    pl_visit_count(visitor, &(array).items, &(array).count, &(array).capacity, PL_ITEM_SIZE(array))

/* A PL_ARRAY's count and its items. */
#define PL_VISIT_ARRAY(visitor, array)                                                             \
    (PL_VISIT_COUNT(visitor, array), PL_VISIT_ITEMS(visitor, (array).items, (array).count))

void pl_visit_count(pl_visitor *visitor, void *items_address, uint32_t *count, uint32_t *capacity,
                    size_t item_size);

/* False for the hash, which leaves out what two equal simulations may differ in. */
static inline bool pl_is_copying(const pl_visitor *visitor)
{
    return visitor->purpose != PL_HASHING;
}

static inline bool pl_visit_is_ok(const pl_visitor *visitor) { return visitor->status == PLUMB_OK; }

/* Whether this is a restore that has not failed. */
static inline bool pl_is_restoring(const pl_visitor *visitor)
{
    return visitor->purpose == PL_RESTORING && pl_visit_is_ok(visitor);
}

/* For a restore. Each of these fails it unless all is well, and returns pl_visit_is_ok. */

/* `subject` finishes the sentence "the state is not valid in ...". */
bool pl_require(pl_visitor *visitor, bool condition, const char *subject);
/* That `bytes` of floats are all finite. */
bool pl_require_finite(pl_visitor *visitor, const void *floats, size_t bytes, const char *subject);
/* Takes the result of a def's check, which has described any fault in the context's error. */
bool pl_require_ok(pl_visitor *visitor, plumb_status checked);
/* That the id is null, or is of a body in the host. */
bool pl_require_body(pl_visitor *visitor, plumb_body_id body);
/* Takes the result of an allocation. */
bool pl_require_room(pl_visitor *visitor, bool allocated);

#define PL_REQUIRE_FINITE(visitor, object, first, last, subject)                                   \
    pl_require_finite(                                                                             \
        visitor, &(object)->first,                                                                 \
        (size_t)((const char *)(&(object)->last + 1) - (const char *)&(object)->first), subject)

#endif
