/* What a simulation knows beside its world and its engine, as bytes. */
#ifndef SC_RUN_RECORD_H
#define SC_RUN_RECORD_H

#include "run/simulation.h"
#include "text/buffer.h"

typedef struct sc_bytes {
    const char *first;
    uint64_t size;
} sc_bytes;

/* One walk both writes and reads, so that the two cannot disagree. Set one of the first two. */
typedef struct sc_record {
    sc_buffer *out;
    sc_bytes in; /* what is left to read */
    bool is_damaged, out_of_memory;
} sc_record;

void sc_record_value(sc_record *record, void *value, size_t size);
/* A size, and that many bytes. A read points into the record. */
void sc_record_bytes(sc_record *record, sc_bytes *bytes);

/* To read, give a simulation from sc_copy_lists. */
void sc_record_simulation(sc_record *record, sc_simulation *run);

#endif
