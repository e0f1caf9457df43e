/* The scene files in a folder, for a menu. */
#ifndef EDITOR_CATALOG_H
#define EDITOR_CATALOG_H

#include "render/buffer.h"

typedef struct catalog_entry {
    char name[128];    /* the file's */
    char summary[160]; /* the first sentence of its opening comment */
} catalog_entry;

/* Gives catalog_entry, by name. A folder that cannot be read has none. */
buffer catalog_read(const char *folder);

#endif
