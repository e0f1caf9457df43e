/* A simulation whose ropes have been set up: damping them, and watching for rest. */
#ifndef SC_RIG_SETTLE_H
#define SC_RIG_SETTLE_H

#include "run/simulation.h"
#include "text/buffer.h"

/* What a rope or a body is built with while ropes settle. */
void sc_calm_rope(const sc_simulation *run, uint32_t place, plumb_rope_def *def);
void sc_calm_body(const sc_simulation *run, uint32_t place, plumb_engine_body_def *rigid,
                  plumb_body_def *def);

/* Call it once the simulation is built. */
plumb_status sc_begin_watch(sc_simulation *run, plumb_scene_error *error);
/* Call the one after the host's step, and the other after the whole step. */
void sc_hold_still(const sc_simulation *run);
void sc_watch_ropes(sc_simulation *run);

bool sc_is_settling(const sc_simulation *run, uint32_t rope);
plumb_scene_settling sc_settling(const sc_simulation *run);

/* Fills `room` with a rope's windings, and gives how many. Check whether the buffer has failed. */
uint32_t sc_list_windings(const sc_simulation *run, uint32_t rope, sc_buffer *room);

#endif
