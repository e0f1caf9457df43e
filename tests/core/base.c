/* The layers under the API: numbers, ids, sorting, paths and segments. */
#include <float.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/pool.h"
#include "base/sort.h"
#include "geometry/path.h"
#include "geometry/segment.h"
#include "geometry/tree.h"
#include "support/test.h"

enum { TRIALS = 20000 };

static void sine_and_cosine_match_the_c_library(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < TRIALS; i++) {
        float reach = i % 2 ? 7 : 1e4f;
        float x = random_between(&seed, -reach, reach);
        assert_near(pl_sin(x), sin((double)x), FLT_EPSILON / 2);
        assert_near(pl_cos(x), cos((double)x), FLT_EPSILON / 2);
    }
    assert_near(pl_sin(0), 0, 0);
    assert_near(pl_cos(0), 1, 0);
    assert_near(pl_sin(1e-20f), 1e-20f, 1e-20 * FLT_EPSILON);
}

static void arctangent_matches_the_c_library(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < TRIALS; i++) {
        plumb_vec3 p = random_point(&seed, 1);
        float y = p.y * powf(10, 6 * p.z * (float)(i % 2));
        double want = atan2((double)y, (double)p.x);
        assert_near(pl_atan2(y, p.x), want, fabs(want) * FLT_EPSILON);
    }
    assert_near(pl_atan2(0, 0), 0, 0);
    assert_near(pl_atan2(0, -1), PL_PI, 0);
    assert_near(pl_atan2(-1, 0), -PL_PI / 2, 0);
}

static void powers_and_logarithms_match_the_c_library(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < TRIALS; i++) {
        float x = random_between(&seed, -80, 80) * (i % 2 ? 1 : 0.01f);
        assert_near(pl_exp(x) / exp((double)x), 1, FLT_EPSILON);
        double want = log((double)expf(x));
        assert_near(pl_log(expf(x)), want, fabs(want) * FLT_EPSILON);
    }
    assert_near(pl_exp(0), 1, 0);
    assert_near(pl_exp(-INFINITY), 0, 0);
    assert_between(pl_exp(INFINITY), 1e38, FLT_MAX);
}

static uint32_t add_to(pl_pool *pool, pl_memory *memory)
{
    uint32_t id = 0;
    uint32_t *object = pl_pool_add(pool, memory, sizeof id, &id, NULL);
    assert_true(object && *object == 0 && id != 0);
    if (object) {
        *object = id;
    }
    return id;
}

static void a_pool_finds_the_living_and_no_others(void **state)
{
    (void)state;
    uint64_t seed = 4;
    pl_memory memory = pl_memory_default();
    pl_pool pool = {0};
    uint32_t ids[500];
    bool is_alive[COUNT_OF(ids)];
    for (uint32_t made = 0; made < COUNT_OF(ids); made++) {
        ids[made] = add_to(&pool, &memory);
        is_alive[made] = true;
        uint32_t victim = random_below(&seed, made + 1);
        if (is_alive[victim]) {
            pl_pool_remove(&pool, &memory, sizeof *ids, ids[victim]);
            is_alive[victim] = false;
        }
        uint32_t living = 0;
        for (uint32_t i = 0; i <= made; i++) {
            const uint32_t *found = pl_pool_find(&pool, ids[i]);
            assert_int_equal(found ? *found : 0, is_alive[i] ? ids[i] : 0);
            living += is_alive[i];
        }
        uint32_t walked = 0;
        for (uint32_t cursor = 0; pl_pool_next(&pool, &cursor);) {
            walked++;
        }
        assert_int_equal(walked, living);
        assert_int_equal(pool.count, living);
    }
    assert_null(pl_pool_find(&pool, 0));
    assert_null(pl_pool_find(&pool, UINT32_MAX));
    pl_pool_free(&pool, &memory, sizeof *ids);
    assert_int_equal(memory.bytes_held, 0);
}

static void a_pool_never_gives_an_id_twice(void **state)
{
    (void)state;
    static uint64_t ids[TRIALS];
    pl_memory memory = pl_memory_default();
    pl_pool pool = {0};
    for (int i = 0; i < TRIALS; i++) {
        ids[i] = add_to(&pool, &memory);
        pl_pool_remove(&pool, &memory, sizeof(uint32_t), (uint32_t)ids[i]);
    }
    assert_at_most(pool.slots.count, 10);
    pl_sort(ids, TRIALS);
    for (int i = 1; i < TRIALS; i++) {
        assert_true(ids[i - 1] < ids[i]);
    }
    pl_pool_free(&pool, &memory, sizeof(uint32_t));
}

static void an_array_keeps_its_items_as_it_grows(void **state)
{
    (void)state;
    pl_memory memory = pl_memory_default();
    PL_ARRAY(uint32_t) array = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        assert_true(PL_PUSH(&memory, array, i * i));
        assert_int_equal((uintptr_t)array.items % PL_ALIGNMENT, 0);
    }
    assert_false(PL_RESERVE(&memory, array, UINT32_MAX));
    for (uint32_t i = 0; i < array.count; i++) {
        assert_int_equal(array.items[i], i * i);
    }
    PL_FREE(&memory, array);
    assert_int_equal(memory.bytes_held, 0);
}

static uint64_t hash_of(void *data, size_t bytes)
{
    return pl_hash_bytes(PL_HASH_START, data, bytes);
}

static void the_hash_sees_every_bit_and_the_length(void **state)
{
    (void)state;
    uint8_t bytes[21] = {0};
    uint64_t blank = hash_of(bytes, sizeof bytes);
    assert_int_not_equal(hash_of(bytes, sizeof bytes - 1), blank);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (uint8_t)(1 << bit % 8);
        assert_int_not_equal(hash_of(bytes, sizeof bytes), blank);
        bytes[bit / 8] = 0;
    }
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void sorts_as_the_c_library_does(void **state)
{
    (void)state;
    uint64_t seed = 5;
    pl_sort(NULL, 0);
    for (uint32_t count = 1; count <= 200; count++) {
        uint64_t keys[200];
        uint64_t want[200];
        for (uint32_t i = 0; i < count; i++) {
            uint32_t ranks[] = {random_below(&seed, 20), ~i, i + 1 < count ? i + 1 : 0};
            want[i] = keys[i] = pl_sort_key(ranks[count % 3], random_below(&seed, 3));
        }
        qsort(want, count, sizeof *want, compare_keys);
        pl_sort(keys, count);
        assert_memory_equal(keys, want, count * sizeof *keys);
    }
}

static void a_polyline_is_walked_by_distance(void **state)
{
    (void)state;
    const plumb_vec3 points[] = {{1, 1, 1}, {1, 1, 1}, {4, 5, 1}, {4, 5, 1}, {4, 5, 3}};
    pl_path path = {points, COUNT_OF(points), false, points[0]};
    pl_path_cursor cursor = {0};
    assert_near(pl_path_length(&path), 7, 1e-6);
    assert_vec3_near(pl_path_advance(&path, &cursor, 0), v3_zero(), 0);
    assert_vec3_near(pl_path_advance(&path, &cursor, 2.5), v3(1.5f, 2, 0), 1e-6);
    assert_vec3_near(pl_path_advance(&path, &cursor, 6), v3(3, 4, 1), 1e-6);
    assert_vec3_near(pl_path_advance(&path, &cursor, 99), v3(3, 4, 2), 0);
}

static void a_spline_passes_through_its_points_without_loops(void **state)
{
    (void)state;
    enum { POINTS = 6, STRIDES = 2000 };
    uint64_t seed = 6;
    for (int trial = 0; trial < 50; trial++) {
        plumb_vec3 points[POINTS] = {0};
        for (int i = 1; i < POINTS; i++) {
            float reaches[] = {0, 0.02f, 1, 2};
            float reach = reaches[i == 1 ? 2 : random_below(&seed, COUNT_OF(reaches))];
            points[i] = v3_add_scaled(points[i - 1], random_direction(&seed), reach);
        }
        pl_path path = {points, POINTS, false, {0, 0, 0}};
        double chords = pl_path_length(&path);
        path.is_smooth = true;
        double length = pl_path_length(&path);
        assert_between(length / chords, 1 - 1e-5, 1.2);

        pl_path_cursor cursor = {0};
        int passed = 0;
        for (int i = 0; i <= STRIDES; i++) {
            plumb_vec3 here = pl_path_advance(&path, &cursor, length * i / STRIDES);
            while (passed < POINTS && v3_distance(here, points[passed]) < length / STRIDES) {
                passed++;
            }
        }
        assert_int_equal(passed, POINTS);
    }
}

static float distance_to_segment(plumb_vec3 point, plumb_vec3 start, plumb_vec3 edge)
{
    return v3_distance(point,
                       v3_add_scaled(start, edge, pl_share_nearest_point(start, edge, point)));
}

static void no_two_points_of_segments_are_nearer_than_the_nearest(void **state)
{
    (void)state;
    enum { STRIDES = 40 };
    uint64_t seed = 7;
    for (int trial = 0; trial < 600; trial++) {
        plumb_vec3 start = random_point(&seed, 1);
        plumb_vec3 edge = trial % 7 ? random_point(&seed, 2) : v3_zero();
        plumb_vec3 other_start = random_point(&seed, 1);
        plumb_vec3 others[] = {random_point(&seed, 2), v3_scale(edge, -0.7f), v3_zero()};
        plumb_vec3 other_edge = others[trial % 3];
        float least = INFINITY;
        for (int i = 0; i <= STRIDES; i++) {
            plumb_vec3 point = v3_add_scaled(start, edge, (float)i / STRIDES);
            for (int k = 0; k <= STRIDES; k++) {
                plumb_vec3 other = v3_add_scaled(other_start, other_edge, (float)k / STRIDES);
                least = pl_min(least, v3_distance(point, other));
            }
        }
        float share = pl_share_nearest_segment(start, edge, other_start, other_edge);
        assert_between(share, 0, 1);
        assert_between(
            distance_to_segment(v3_add_scaled(start, edge, share), other_start, other_edge),
            least - 0.1, least + 1e-5);
    }
}

static plumb_bounds random_box(uint64_t *seed)
{
    plumb_vec3 center = v3_scale(random_direction(seed), random_between(seed, 0, 4));
    return bounds_grow(bounds_of(center, center), random_between(seed, 0.1f, 2));
}

static void a_tree_finds_once_each_item_that_meets_a_box(void **state)
{
    (void)state;
    enum { MOST_ITEMS = 70 };
    uint64_t seed = 11;
    plumb_bounds boxes[2 * MOST_ITEMS];
    for (uint32_t count = 0; count <= MOST_ITEMS; count++) {
        pl_tree tree = {boxes, count};
        for (uint32_t i = 0; i < count; i++) {
            *pl_tree_leaf(tree, i) = random_box(&seed);
        }
        pl_tree_build(tree);
        for (uint32_t i = 0; i < count; i += 5) {
            *pl_tree_leaf(tree, i) = bounds_shift(random_box(&seed), v3(3, 0, 0));
            pl_tree_refit(tree, i);
        }
        plumb_bounds box = bounds_shift(random_box(&seed), v3(2, 0, 0));
        uint32_t finds[MOST_ITEMS] = {0};
        uint32_t item = 0;
        for (uint32_t cursor = PL_TREE_START; pl_tree_next(tree, box, &cursor, &item);) {
            assert_true(item < count);
            finds[item]++;
        }
        for (uint32_t i = 0; i < count; i++) {
            assert_int_equal(finds[i], bounds_overlap(*pl_tree_leaf(tree, i), box));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_the_c_library),
        cmocka_unit_test(arctangent_matches_the_c_library),
        cmocka_unit_test(powers_and_logarithms_match_the_c_library),
        cmocka_unit_test(a_pool_finds_the_living_and_no_others),
        cmocka_unit_test(a_pool_never_gives_an_id_twice),
        cmocka_unit_test(a_tree_finds_once_each_item_that_meets_a_box),
        cmocka_unit_test(an_array_keeps_its_items_as_it_grows),
        cmocka_unit_test(the_hash_sees_every_bit_and_the_length),
        cmocka_unit_test(sorts_as_the_c_library_does),
        cmocka_unit_test(a_polyline_is_walked_by_distance),
        cmocka_unit_test(a_spline_passes_through_its_points_without_loops),
        cmocka_unit_test(no_two_points_of_segments_are_nearer_than_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
