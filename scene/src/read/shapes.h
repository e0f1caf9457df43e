/* Reading shapes. */
#ifndef SC_READ_SHAPES_H
#define SC_READ_SHAPES_H

#include "read/keys.h"

sc_value_reader sc_read_solid;  /* sc_solid: any shape */
sc_value_reader sc_read_volume; /* plumb_shape: a sphere, a box, a capsule or a cylinder */

extern const sc_word sc_finishes[];

/* Gives a look to the parts from `first` on, as far as they have none of their own. */
void sc_dress(sc_solid *solid, uint32_t first, plumb_scene_look look);

#endif
