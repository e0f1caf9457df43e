/* What a taut path meets among its rope's neighbours. All is in rope space, as the step ends. */
#ifndef PL_ROPE_ANCHOR_PROBE_H
#define PL_ROPE_ANCHOR_PROBE_H

#include "rope/rope.h"

/* A place that is a rope's radius off a solid. */
typedef struct pl_sighting {
    const pl_neighbor *neighbor;
    const pl_solid *solid;
    plumb_vec3 place, normal;
    float distance; /* from the solid, of what was asked about */
    float time;     /* the share of a sweep that came before it */
} pl_sighting;

/* A piece's move: from these ends to its anchors' places, while the bodies go through the last
 * `seconds` of the step. */
typedef struct pl_piece_move {
    plumb_vec3 from[2];
    float seconds;
} pl_piece_move;

/* Those that take a sighting return whether they found one. */

/* The first solid that a moving piece meets. */
bool pl_probe_sweep(const pl_rope *rope, const pl_anchor *piece, const pl_piece_move *move,
                    pl_sighting *out);
/* The solid that a piece cuts deepest into, if it comes nearer than `clearance`. */
bool pl_probe_cut(const pl_rope *rope, const pl_anchor *piece, float clearance, pl_sighting *out);
/* Where a bend that is pulled so comes to lie, when it is moved. It stops at what is in its way,
 * and finds nothing if it leaves every surface. */
bool pl_probe_seat(const pl_rope *rope, plumb_vec3 from, plumb_vec3 move, plumb_vec3 pull,
                   pl_sighting *out);
/* Whether some plane keeps these nodes from each solid, so that their chord is as good as they. */
bool pl_probe_nodes_are_clear(const pl_rope *rope, uint32_t first, uint32_t last);

/* Whether a link comes within half a radius of a solid. */
bool pl_probe_link_cuts_in(const pl_rope *rope, uint32_t link);

/* Puts a bend at a sighting, for a rope that runs along `tangent` there. */
void pl_bend_seat(pl_anchor *bend, const pl_rope *rope, const pl_sighting *sighting,
                  plumb_vec3 tangent);

#endif
