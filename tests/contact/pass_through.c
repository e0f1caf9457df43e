/* Nothing passes through, however thin or fast: seeded trials of random shapes, rotations, node
 * counts and speeds. An argument sets the trials of each sort; 2,000 is the long form.
 *
 * A step shows only where things end up, so each sort of trial has its own proof of the way there.
 */
#include <stdlib.h>

#include "contact/obstacles.h"

#define TOP_SPEED 50.0f

static uint32_t trial_count = 50;

typedef struct trial {
    rig *r;
    uint32_t number;
    uint64_t seed;
    plumb_rope_def rope;
    float speed;
} trial;

static trial begin_trial(const char *engine, uint32_t sort, uint32_t number)
{
    trial t = {rig_open_on(engine), number, number * 7919u + sort + (uint64_t)engine[0] * 1000003u,
               default_rope(), 0};
    t.rope.nodes = (uint32_t)pl_exp(random_between(&t.seed, pl_log(6), pl_log(200)));
    t.rope.radius = pl_exp(random_between(&t.seed, pl_log(0.003f), pl_log(0.04f)));
    t.rope.friction = random_below(&t.seed, 4) ? random_between(&t.seed, 0, 1) : 0;
    t.rope.bend = random_below(&t.seed, 8) ? 0 : 0.01f;
    t.speed = random_between(&t.seed, 2, TOP_SPEED);
    rig_set_gravity(t.r, v3_scale(random_direction(&t.seed), EARTH_GRAVITY));
    return t;
}

static void expect(const trial *t, bool holds, const char *what)
{
    if (!holds) {
        fail_msg("trial %u at %.2f s: %s (%u nodes of radius %g, %g m/s)", t->number, t->r->time,
                 what, t->rope.nodes, t->rope.radius, t->speed);
    }
}

static void expect_outside(const trial *t, const obstacle *solid, plumb_rope_id rope)
{
    expect(t, clearance_of_rope(t->r, solid, rope) > 0, "the rope is inside");
    expect(t, rig_motion(t->r, rope).top_speed < 20 * TOP_SPEED, "the rope exploded");
}

static float angle_about_y(plumb_vec3 a, plumb_vec3 b)
{
    return pl_atan2(a.z * b.x - a.x * b.z, a.x * b.x + a.z * b.z);
}

/* How far the rope winds round the pole, less how far a rope that met nothing would. */
static float winding(const trial *t, const obstacle *pole, plumb_rope_id rope, plumb_vec3 ends[2],
                     float *turned_by_ends)
{
    plumb_pose pose = rig_body(t->r, pole->body).pose;
    rope_shape shape = rig_shape(t->r, rope);
    float angle = 0;
    for (uint32_t i = 0; i < shape.count; i++) {
        shape.points[i] = pose_unapply(pose, shape.points[i]);
        angle += i > 0 ? angle_about_y(shape.points[i - 1], shape.points[i]) : 0;
    }
    plumb_vec3 last = shape.points[shape.count - 1];
    *turned_by_ends += angle_about_y(ends[1], last) - angle_about_y(ends[0], shape.points[0]);
    ends[0] = shape.points[0];
    ends[1] = last;
    return angle - *turned_by_ends;
}

/* A rope with fixed ends cannot change how it winds round an endless pole. The pole drives into its
 * bight, sometimes further than the rope reaches; or the bight is thrown at the pole. */
static void meet_a_pole(trial t)
{
    bool is_thrown = random_below(&t.seed, 3) == 0;
    plumb_vec3 place = v3(random_between(&t.seed, -0.4f, 0.4f), 0, is_thrown ? 0.3f : -2);
    plumb_engine_body_def def =
        body_at(is_thrown ? PLUMB_MOTION_STATIC : PLUMB_MOTION_KINEMATIC, place);
    def.pose.rotation = quat_about(random_direction(&t.seed), 0.4f);
    def.pose.rotation =
        quat_mul(def.pose.rotation, quat_about(v3(0, 1, 0), random_between(&t.seed, 0, 6)));
    float width = pl_exp(random_between(&t.seed, pl_log(0.004f), pl_log(0.2f)));
    obstacle pole = add_obstacle(t.r, &def, random_below(&t.seed, SPHERE), v3(width, 12, width));

    plumb_vec3 path[] = {{-1, 0, 0}, {0, 0, -1.2f}, {1, 0, 0}};
    t.rope.path = path;
    t.rope.path_count = 3;
    t.rope.end = PLUMB_END_FIXED;
    t.rope.velocity = v3(0, 0, is_thrown ? t.speed : 0);
    plumb_rope_id rope = rig_add_rope(t.r, &t.rope);
    plumb_vec3 ends[2] = {{0}};
    float turned = 0;
    float first = winding(&t, &pole, rope, ends, &turned);

    float left = is_thrown ? 0 : random_between(&t.seed, 2, 3.4f);
    plumb_vec3 spin = quat_rotate(def.pose.rotation, v3(0, random_below(&t.seed, 3) ? 0 : 10, 0));
    for (uint32_t after = 0; after < 12; after += left <= 0) {
        float travel = pl_min(t.speed * t.r->dt, left);
        left -= travel;
        if (!is_thrown) {
            rig_set_velocity(t.r, pole.body, v3(0, 0, travel / t.r->dt), spin);
        }
        rig_step(t.r);
        expect_outside(&t, &pole, rope);
        expect(&t, fabsf(winding(&t, &pole, rope, ends, &turned) - first) < 1,
               "the pole passed through");
    }
    rig_close(t.r);
}

static void keeps_its_winding_round_a_pole(void **state)
{
    for (uint32_t number = 0; number < trial_count; number++) {
        meet_a_pole(begin_trial(*state, 0, number));
    }
}

/* With so few nodes, the link that meets the pole is often held at one end, and cannot give way. */
static void meet_a_pole_with_few_nodes(const char *engine, uint32_t number)
{
    trial t = begin_trial(engine, 3, number);
    t.rope.nodes = 4 + random_below(&t.seed, 4);
    meet_a_pole(t);
}

static void a_link_from_a_hold_keeps_out_of_a_pole(void **state)
{
    for (uint32_t number = 0; number < trial_count; number++) {
        meet_a_pole_with_few_nodes(*state, number);
    }
    /* On Bullet, this one swings a long piece of the taut path round a corner beside its end. */
    meet_a_pole_with_few_nodes(*state, 1891);
}

/* A free rope stays on its side of a thin wall that it is thrown at, or that sweeps it up. */
static void stays_on_its_side_of_a_wall(void **state)
{
    for (uint32_t number = 0; number < trial_count; number++) {
        trial t = begin_trial(*state, 1, number);
        bool is_thrown = random_below(&t.seed, 2);
        plumb_engine_body_def def =
            body_at(is_thrown ? PLUMB_MOTION_STATIC : PLUMB_MOTION_KINEMATIC, v3(0, -2, 0));
        def.pose.rotation = quat_about(random_direction(&t.seed), 0.2f);
        plumb_vec3 heading =
            v3_unit_or(v3_add(v3(0, 1, 0), random_point(&t.seed, 0.5f)), v3_zero());
        def.velocity = v3_scale(heading, is_thrown ? 0 : t.speed);
        float thickness = pl_exp(random_between(&t.seed, pl_log(0.004f), pl_log(0.1f)));
        obstacle wall =
            add_obstacle(t.r, &def, random_below(&t.seed, CAPSULE), v3(60, thickness, 60));

        plumb_vec3 path[] = {random_point(&t.seed, 1), v3_zero(), random_point(&t.seed, 1)};
        t.rope.path = path;
        t.rope.path_count = 3;
        t.rope.curve = PLUMB_CURVE_SPLINE;
        t.rope.start = PLUMB_END_FREE;
        t.rope.velocity = v3_scale(heading, is_thrown ? -t.speed : 0);
        plumb_rope_id rope = rig_add_rope(t.r, &t.rope);
        for (uint32_t step = rig_steps_in(t.r, 0.2f + 3 / t.speed); step > 0; step--) {
            rig_step(t.r);
            expect_outside(&t, &wall, rope);
            plumb_pose pose = rig_body(t.r, wall.body).pose;
            expect(&t, pose_unapply(pose, rig_motion(t.r, rope).center).y > 0,
                   "it is behind the wall");
        }
        rig_close(t.r);
    }
}

/* A rope thrown into a heap of small shapes is never in one. */
static void never_enters_a_heap(void **state)
{
    for (uint32_t number = 0; number < trial_count; number++) {
        trial t = begin_trial(*state, 2, number);
        obstacle heap[6];
        for (uint32_t i = 0; i < COUNT_OF(heap); i++) {
            plumb_engine_body_def def = body_at(PLUMB_MOTION_STATIC, random_point(&t.seed, 0.5f));
            def.pose.rotation = random_rotation(&t.seed);
            plumb_vec3 size = v3_add(v3_abs(random_point(&t.seed, 0.8f)), v3_all(0.01f));
            heap[i] = add_obstacle(t.r, &def, random_below(&t.seed, OBSTACLE_KINDS), size);
        }
        t.rope.start = random_below(&t.seed, 2) ? PLUMB_END_FIXED : PLUMB_END_FREE;
        t.rope.velocity = v3(0, -t.speed, 0);
        plumb_rope_id rope = rig_add_line(t.r, &t.rope, v3(-1.7f, 1.7f, 0), v3(2, 1.7f, 0.2f));
        for (uint32_t step = rig_steps_in(t.r, 0.25f + 2 / t.speed); step > 0; step--) {
            rig_step(t.r);
            for (uint32_t i = 0; i < COUNT_OF(heap); i++) {
                expect_outside(&t, &heap[i], rope);
            }
        }
        rig_close(t.r);
    }
}

int main(int argc, char **argv)
{
    trial_count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : trial_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_its_winding_round_a_pole),
        cmocka_unit_test(a_link_from_a_hold_keeps_out_of_a_pole),
        cmocka_unit_test(stays_on_its_side_of_a_wall),
        cmocka_unit_test(never_enters_a_heap),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
