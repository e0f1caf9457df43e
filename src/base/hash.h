/* A 64-bit hash that is the same on every little-endian CPU. It finds accidents, not forgeries. */
#ifndef PL_BASE_HASH_H
#define PL_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PL_HASH_START 1

/* Each round is one-to-one in the hash and in the word, so no single change can go unseen. */
static inline uint64_t pl_hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ (hash >> 29);
}

static inline uint64_t pl_hash_bytes(uint64_t hash, const void *data, size_t bytes)
{
    hash = pl_hash_word(hash, bytes);
    uint64_t word = 0;
    size_t done = 0;
    for (; done + sizeof word <= bytes; done += sizeof word) {
        memcpy(&word, (const char *)data + done, sizeof word);
        hash = pl_hash_word(hash, word);
    }
    if (done < bytes) {
        word = 0;
        memcpy(&word, (const char *)data + done, bytes - done);
        hash = pl_hash_word(hash, word);
    }
    return hash;
}

#endif
