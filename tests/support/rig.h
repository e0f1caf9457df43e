/* A world for tests of ropes, with or without an engine.
 *
 * A rig has a frame of its own, turned and moved against the world, so that no test can pass by
 * leaning on an axis. Every vector that these helpers take or give is in that frame, where gravity
 * is along -Y. They fail the test when a call fails. */
#ifndef PLUMB_TESTS_RIG_H
#define PLUMB_TESTS_RIG_H

#include "plumb/plumb.h"
#include "support/test.h"

typedef struct rig {
    plumb_world *world;
    plumb_pose frame;
    plumb_field_id gravity;
    float dt; /* 1/60; change it at will */
    double time;
    bool splits_steps; /* begins and finishes each, which shares even a little work among threads */

    /* By type: how many events were raised so far, and the last of them. */
    uint32_t event_counts[32];
    plumb_event last_events[32];

    /* Set by rig_open_on. */
    struct plumb_engine *engine;
    plumb_status (*step_engine)(struct plumb_engine *engine, float dt);
    void (*destroy_engine)(struct plumb_engine *engine);
} rig;

/* One thread, and no host. */
plumb_world_def rig_world_def(void);
rig *rig_open(void);
rig *rig_open_with(const plumb_world_def *def);
void rig_close(rig *r);

/* Between the rig's frame and the world, for calls that have no helper. */
plumb_vec3 rig_to_world(const rig *r, plumb_vec3 point);
plumb_vec3 rig_from_world(const rig *r, plumb_vec3 point);
plumb_vec3 rig_turn_to_world(const rig *r, plumb_vec3 vector);
plumb_vec3 rig_turn_from_world(const rig *r, plumb_vec3 vector);

void rig_set_gravity(rig *r, plumb_vec3 gravity);
void rig_set_wind(rig *r, plumb_vec3 wind);
void rig_set_viewer(rig *r, plumb_vec3 position);
/* Moves the rig's frame with the world's origin. Its bodies are the caller's to move. */
void rig_shift_origin(rig *r, plumb_vec3 world_offset);

void rig_step(rig *r);
void rig_run(rig *r, float seconds);
/* The length of a `for` loop that steps for so long. */
uint32_t rig_steps_in(const rig *r, float seconds);
uint64_t rig_hash(const rig *r);
/* Which empties every cache, and should change nothing else. */
void rig_save_and_restore(const rig *r);

plumb_rope_def default_rope(void);
plumb_rope_id rig_add_rope(rig *r, const plumb_rope_def *def);
/* These two take the path from their arguments, and all else from the def. */
plumb_rope_id rig_add_line(rig *r, const plumb_rope_def *def, plumb_vec3 start, plumb_vec3 end);
/* Level ends, `span` apart along X about the origin, and between them a catenary. */
plumb_rope_id rig_add_catenary(rig *r, const plumb_rope_def *def, float span, float length);
/* Horizontal tension over weight a metre, of a catenary with level ends. */
double catenary_parameter(double span, double length);

plumb_rope_def rig_rope_def(const rig *r, plumb_rope_id rope);
plumb_rope_info rig_rope_info(const rig *r, plumb_rope_id rope);
plumb_rope_point rig_sample(const rig *r, plumb_rope_id rope, float at);
plumb_rope_point rig_tip(const rig *r, plumb_rope_id rope);

/* Changes one field of a rope's def. */
#define rig_edit_rope(r, rope, field, value)                                                       \
    do {                                                                                           \
        plumb_rope_def edited = rig_rope_def(r, rope);                                             \
        edited.field = (value);                                                                    \
        assert_ok(plumb_rope_set_def((r)->world, rope, &edited));                                  \
    } while (0)

#define NO_BODY ((plumb_body_id){0})
plumb_pin_id rig_add_pin(rig *r, plumb_rope_id rope, float at, plumb_body_id body);
void rig_lead_pin(rig *r, plumb_pin_id pin, plumb_vec3 target);

/* A rope's points at one moment. All are finite. */
typedef struct rope_shape {
    uint32_t count;
    plumb_vec3 points[PLUMB_MAX_ROPE_NODES];
} rope_shape;

rope_shape rig_shape(const rig *r, plumb_rope_id rope);
rope_shape rig_blended_shape(const rig *r, plumb_rope_id rope, float blend);
/* The furthest that a point has come since an earlier shape with as many. */
float rig_distance_from(const rig *r, plumb_rope_id rope, const rope_shape *earlier);
/* Along its points, as it lies. */
float rig_length(const rig *r, plumb_rope_id rope);
/* That length over the rest length, less 1. */
float rig_stretch(const rig *r, plumb_rope_id rope);

/* Sums over the nodes of a rope whose links are even. */
typedef struct rope_motion {
    plumb_vec3 center;   /* of mass */
    plumb_vec3 velocity; /* of that centre */
    float top_speed;
    float kinetic; /* joules a kilogram */
    float energy;  /* that, and the centre's height under Earth's gravity */
} rope_motion;

rope_motion rig_motion(const rig *r, plumb_rope_id rope);

/* Times a swing: give it a value after each step. Start it zeroed. */
typedef struct swing_timer {
    double last_time, last_value;
    double first_crossing, last_crossing;
    uint32_t crossings;
} swing_timer;

void swing_note(swing_timer *timer, double time, double value);
double swing_period(const swing_timer *timer);

#endif
