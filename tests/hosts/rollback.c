/* Rolling an engine and its world back together. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "support/rig_bodies.h"

enum { CRATES = 12 };

typedef struct level {
    rig *r;
    plumb_body_id crates[CRATES];
} level;

typedef struct snapshot {
    char engine[1 << 17], world[1 << 17];
    size_t engine_size, world_size;
} snapshot;

/* Crates tumble into a heap, and every third hangs from a rope. */
static level open_level(const char *engine)
{
    level l = {.r = rig_open_on(engine)};
    plumb_engine_body_def def = body_at(PLUMB_MOTION_STATIC, v3(0, -0.5f, 0));
    rig_add_solid(l.r, &def, box_part(v3(50, 1, 50)));
    uint64_t seed = 5;
    for (int i = 0; i < CRATES; i++) {
        plumb_vec3 place = v3_add(v3(0, 1 + 0.9f * (float)i, 0), random_point(&seed, 0.1f));
        place.x += i % 3 ? 0 : 3 + (float)i;
        def = body_at(PLUMB_MOTION_DYNAMIC, place);
        def.mass = 10;
        def.spin = random_point(&seed, 1);
        l.crates[i] = rig_add_solid(l.r, &def, box_part(v3(0.6f, 0.4f, 0.5f)));
        if (i % 3 == 0) {
            plumb_rope_def rope = default_rope();
            rope.nodes = 16;
            rope.end = PLUMB_END_BODY;
            rope.end_body = l.crates[i];
            rig_add_line(l.r, &rope, v3_add(place, v3(1, 1, 0.5f)), v3_add(place, v3(0, 0.2f, 0)));
        }
    }
    return l;
}

static void save(const level *l, snapshot *s)
{
    assert_ok(plumb_engine_save(l->r->engine, s->engine, sizeof s->engine, &s->engine_size));
    assert_ok(plumb_world_save(l->r->world, 0, s->world, sizeof s->world, &s->world_size));
}

static void restore(const level *l, const snapshot *s)
{
    assert_ok(plumb_engine_restore(l->r->engine, s->engine, s->engine_size, NULL));
    assert_ok(plumb_world_restore(l->r->world, 0, s->world, s->world_size));
}

static uint64_t hash_of(const level *l)
{
    uint64_t hash = rig_hash(l->r);
    for (int i = 0; i < CRATES; i++) {
        plumb_body_state state = rig_body(l->r, l->crates[i]);
        hash = pl_hash_bytes(hash, &state, sizeof state);
    }
    return hash;
}

static snapshot saved;

/* Saves are made in flight, in the pile-up, and as the heap falls asleep. */
static void a_replay_is_exact_or_at_least_repeatable(void **state)
{
    level l = open_level(*state);
    for (int round = 0; round < 5; round++) {
        rig_run(l.r, 0.4f);
        save(&l, &saved);
        uint64_t at_save = hash_of(&l);
        rig_run(l.r, 0.5f);
        uint64_t original = hash_of(&l);

        restore(&l, &saved);
        assert_int_equal(hash_of(&l), at_save);
        rig_run(l.r, 0.5f);
        assert_true(hash_of(&l) == original || strcmp(*state, "bullet") == 0);

        level fresh = open_level(*state);
        restore(&fresh, &saved);
        rig_run(fresh.r, 0.5f);
        assert_int_equal(hash_of(&fresh), hash_of(&l));
        rig_close(fresh.r);
    }
    rig_close(l.r);
}

static void a_settled_level_stays_put_when_restored(void **state)
{
    level l = open_level(*state);
    rig_run(l.r, 6);
    save(&l, &saved);
    rig_run(l.r, 1);
    plumb_vec3 places[CRATES];
    for (int i = 0; i < CRATES; i++) {
        places[i] = rig_body(l.r, l.crates[i]).center;
    }
    restore(&l, &saved);
    rig_run(l.r, 1);
    for (int i = 0; i < CRATES; i++) {
        assert_vec3_near(rig_body(l.r, l.crates[i]).center, places[i], 0.01);
    }
    rig_close(l.r);
}

static void assert_refused(const level *l, const char *bytes, size_t size, const char *word)
{
    uint64_t before = hash_of(l);
    plumb_error error;
    assert_int_equal(plumb_engine_restore(l->r->engine, bytes, size, &error), PLUMB_ERROR_STATE);
    assert_non_null(strstr(error.message, word));
    assert_int_equal(hash_of(l), before);
}

static void a_wrong_state_is_named_and_changes_nothing(void **state)
{
    level l = open_level(*state);
    save(&l, &saved);
    rig_run(l.r, 0.1f);
    assert_refused(&l, saved.engine, saved.engine_size - 9, "cut off");
    assert_refused(&l, saved.world, saved.world_size, "not the saved state");
    saved.engine[200] ^= 1;
    assert_refused(&l, saved.engine, saved.engine_size, "damaged");
    saved.engine[200] ^= 1;
    for (uint32_t i = 0; plumb_engine_name(i); i++) {
        if (strcmp(plumb_engine_name(i), *state) != 0) {
            level other = open_level(plumb_engine_name(i));
            assert_refused(&other, saved.engine, saved.engine_size, *state);
            rig_close(other.r);
        }
    }
    rig_remove_body(l.r, l.crates[1]);
    l.crates[1] = rig_add_weight(l.r, v3(0, 20, 0), 1);
    assert_refused(&l, saved.engine, saved.engine_size, "other bodies");

    size_t size = 0;
    assert_int_equal(plumb_engine_save(l.r->engine, saved.engine, 100, &size), PLUMB_ERROR_LIMIT);
    assert_at_least(size, 101);
    rig_close(l.r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_is_exact_or_at_least_repeatable),
        cmocka_unit_test(a_settled_level_stays_put_when_restored),
        cmocka_unit_test(a_wrong_state_is_named_and_changes_nothing),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
