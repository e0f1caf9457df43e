/* Undo and redo. A scene is small, so each step keeps its whole text, and is undone exactly. */
#ifndef EDITOR_HISTORY_H
#define EDITOR_HISTORY_H

#include "render/buffer.h"

/* Whoever holds one frees its bytes. */
typedef struct snapshot {
    buffer bytes;
    char label[64]; /* what the edit that led away from it did */
} snapshot;

/* The oldest are forgotten when they take up too much memory. All zeros is an empty one. */
typedef struct history {
    buffer snapshots;
} history;

/* Its buffer has `failed` set if there was no memory. */
snapshot snapshot_of(const void *bytes, size_t size, const char *label);
bool snapshot_equals(const snapshot *kept, const void *bytes, size_t size);

/* Takes the snapshot over. */
void history_push(history *steps, snapshot newest);
/* Null if there is none. */
const snapshot *history_newest(const history *steps);
void history_pop(history *steps);
void history_clear(history *steps);

#endif
