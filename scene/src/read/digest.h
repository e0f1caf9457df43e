/* Hashes of what a file says, which its comments, spacing, letter case and spelling of numbers do
 * not change. Bakes and states hold them, so the way that they are made is part of both formats. */
#ifndef SC_READ_DIGEST_H
#define SC_READ_DIGEST_H

#include "description.h"

uint64_t sc_digest_solid(uint64_t hash, const sc_solid *solid);

/* The whole file, and the meshes that it names. */
uint64_t sc_digest_scene(const sc_description *scene);

#endif
