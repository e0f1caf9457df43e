#include "base/visit.h"

#include "base/hash.h"

#define REFUSE(visitor, ...)                                                                       \
    ((visitor)->status =                                                                           \
         PL_FAIL(&(visitor)->context->error, PLUMB_ERROR_STATE, "state", __VA_ARGS__))

static bool has_left(const pl_visitor *visitor, size_t bytes)
{
    return visitor->done <= visitor->size && bytes <= visitor->size - visitor->done;
}

void pl_visit_bytes(pl_visitor *visitor, void *data, size_t bytes)
{
    if (bytes == 0) {
        return;
    }
    switch (visitor->purpose) {
    case PL_HASHING:
        visitor->hash = pl_hash_bytes(visitor->hash, data, bytes);
        break;
    case PL_SAVING:
        if (has_left(visitor, bytes)) {
            memcpy(visitor->output + visitor->done, data, bytes);
        }
        break;
    case PL_RESTORING:
        if (pl_require(visitor, has_left(visitor, bytes), "its length")) {
            memcpy(data, visitor->input + visitor->done, bytes);
        }
        break;
    }
    visitor->done += bytes;
}

void pl_visit_count(pl_visitor *visitor, void *items_address, uint32_t *count, uint32_t *capacity,
                    size_t item_size)
{
    uint32_t saved = *count;
    PL_VISIT(visitor, saved);
    /* Each item takes a word at least, so a small state cannot ask for much memory. */
    if (pl_is_restoring(visitor) &&
        pl_require(visitor, saved <= (visitor->size - visitor->done) / 4, "the length of a list") &&
        pl_require_room(visitor, saved <= *capacity ||
                                     pl_array_grow(&visitor->context->memory, items_address,
                                                   capacity, saved, item_size))) {
        *count = saved;
    }
}

bool pl_require(pl_visitor *visitor, bool condition, const char *subject)
{
    if (!condition && pl_is_restoring(visitor)) {
        REFUSE(visitor, "the state is not valid in %s", subject);
    }
    return pl_visit_is_ok(visitor);
}

bool pl_require_finite(pl_visitor *visitor, const void *floats, size_t bytes, const char *subject)
{
    const uint32_t exponent = 0x7F800000;
    bool is_finite = true;
    for (size_t at = 0; at < bytes; at += sizeof exponent) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        is_finite &= (bits & exponent) != exponent;
    }
    return pl_require(visitor, is_finite, subject);
}

bool pl_require_ok(pl_visitor *visitor, plumb_status checked)
{
    if (checked != PLUMB_OK && pl_is_restoring(visitor)) {
        plumb_error fault = visitor->context->error;
        REFUSE(visitor, "the state cannot be restored here: %s", fault.message);
    }
    return pl_visit_is_ok(visitor);
}

bool pl_require_body(pl_visitor *visitor, plumb_body_id body)
{
    if (body.bits && pl_is_restoring(visitor) &&
        pl_check_body(visitor->context, "body", body) != PLUMB_OK) {
        REFUSE(visitor,
               "the state needs a body that the host lacks (id %lu): restore the host first",
               (unsigned long)body.bits);
    }
    return pl_visit_is_ok(visitor);
}

bool pl_require_room(pl_visitor *visitor, bool allocated)
{
    if (!allocated && pl_is_restoring(visitor)) {
        visitor->status = pl_fail_memory(&visitor->context->error);
    }
    return pl_visit_is_ok(visitor);
}
