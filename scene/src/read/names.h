/* Naming items, and finding them by name. */
#ifndef SC_READ_NAMES_H
#define SC_READ_NAMES_H

#include "read/keys.h"

/* Adds an item to the list of its kind, under its source's `name` or else one such as "body#3". */
plumb_status sc_enlist(sc_reader *reader, sc_kind kind, sc_item *item);

/* PLUMB_SCENE_NONE if there is no such item. */
uint32_t sc_find_name(const sc_description *scene, sc_kind kind, const char *name, size_t length);

/* sc_link: the name of one of the key's kinds, one of its words, or a point if it allows one. */
sc_value_reader sc_read_link;
/* sc_piece: the name of a rope, or one such as "line.2". */
sc_value_reader sc_read_piece;

#endif
