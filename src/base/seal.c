#include "base/seal.h"

#include "base/hash.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "States and their hashes are little-endian."
#endif

#define REFUSE(error, ...) PL_FAIL(error, PLUMB_ERROR_STATE, "state", __VA_ARGS__)

static uint64_t checksum_of(const pl_seal *seal, const void *state)
{
    uint64_t hash = pl_hash_bytes(PL_HASH_START, seal, offsetof(pl_seal, checksum));
    return pl_hash_bytes(hash, (const char *)state + sizeof *seal,
                         (size_t)seal->size - sizeof *seal);
}

plumb_status pl_seal_if_whole(const pl_seal *model, void *state, size_t capacity, size_t size)
{
    if (!state) {
        return PLUMB_OK;
    }
    if (size > capacity) {
        return PLUMB_ERROR_LIMIT;
    }
    pl_seal seal = *model;
    seal.size = size;
    seal.checksum = checksum_of(&seal, state);
    memcpy(state, &seal, sizeof seal);
    return PLUMB_OK;
}

plumb_status pl_check_seal(plumb_error *error, const pl_seal *model, const void *state, size_t size)
{
    PL_TRY(pl_check_pointer(error, "state", state));
    if (memcmp(state, model->kind, size < sizeof model->kind ? size : sizeof model->kind) != 0) {
        return REFUSE(error, "this is not the saved state of a %.12s", model->kind);
    }
    pl_seal seal;
    if (size < sizeof seal) {
        return REFUSE(error, "the state is cut off: it has only %zu bytes", size);
    }
    memcpy(&seal, state, sizeof seal);
    if (seal.format != model->format) {
        return REFUSE(error,
                      "the state has format %lu, but this library reads format %lu: restore it "
                      "with the version that saved it",
                      (unsigned long)seal.format, (unsigned long)model->format);
    }
    if (seal.size != size) {
        return REFUSE(error, "the state is %s: it has %zu bytes, but was saved with %llu",
                      size < seal.size ? "cut off" : "too long", size,
                      (unsigned long long)seal.size);
    }
    if (seal.checksum != checksum_of(&seal, state)) {
        return REFUSE(error, "the state is damaged: its checksum is wrong");
    }
    if (seal.label != model->label) {
        return PL_FAIL(error, PLUMB_ERROR_STATE, "label",
                       "the state is of another level: it was saved with the label %llu, not %llu",
                       (unsigned long long)seal.label, (unsigned long long)model->label);
    }
    return PLUMB_OK;
}
