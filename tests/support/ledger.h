/* An allocator that keeps accounts, and refuses when told to. */
#ifndef PLUMB_TESTS_LEDGER_H
#define PLUMB_TESTS_LEDGER_H

#include <stdlib.h>

#include "base/memory.h"
#include "support/rig.h"

typedef struct ledger {
    size_t bytes; /* held now */
    uint32_t requests;
    uint32_t refused_request; /* counting from 1; 0 for none */
} ledger;

static inline void *ledger_allocate(void *context, size_t bytes)
{
    ledger *accounts = context;
    if (++accounts->requests == accounts->refused_request) {
        return NULL;
    }
    accounts->bytes += bytes;
    return pl_memory_default().allocate(NULL, bytes);
}

static inline void ledger_release(void *context, void *memory, size_t bytes)
{
    ledger *accounts = context;
    accounts->bytes -= bytes;
    pl_memory_default().release(NULL, memory, bytes);
}

static inline plumb_world_def world_def_on_ledger(ledger *accounts)
{
    plumb_world_def def = rig_world_def();
    def.memory_context = accounts;
    def.allocate = ledger_allocate;
    def.release = ledger_release;
    return def;
}

#endif
