/* cmocka, assertions that print their figures, and seeded random numbers. */
#ifndef PLUMB_TESTS_TEST_H
#define PLUMB_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/vec.h"

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define EARTH_GRAVITY 9.81f

static inline void check_between(double got, double low, double high, const char *what,
                                 const char *file, int line)
{
    if (!(got >= low && got <= high)) {
        print_error("%s is %.9g, not from %.9g to %.9g\n", what, got, low, high);
        _fail(file, line);
    }
}

static inline void check_near(double got, double want, double within, const char *what,
                              const char *file, int line)
{
    check_between(got, want - within, want + within, what, file, line);
}

static inline void check_vec3_near(plumb_vec3 got, plumb_vec3 want, double within, const char *what,
                                   const char *file, int line)
{
    if (!(v3_distance(got, want) <= within)) {
        print_error("%s is [%g, %g, %g], not within %g of [%g, %g, %g]\n", what, got.x, got.y,
                    got.z, within, want.x, want.y, want.z);
        _fail(file, line);
    }
}

#define assert_ok(call) assert_int_equal(call, PLUMB_OK)
#define assert_between(got, low, high) check_between(got, low, high, #got, __FILE__, __LINE__)
#define assert_at_most(got, limit) check_between(got, -INFINITY, limit, #got, __FILE__, __LINE__)
#define assert_at_least(got, limit) check_between(got, limit, INFINITY, #got, __FILE__, __LINE__)
#define assert_near(got, want, within) check_near(got, want, within, #got, __FILE__, __LINE__)
#define assert_vec3_near(got, want, within)                                                        \
    check_vec3_near(got, want, within, #got, __FILE__, __LINE__)

/* Uniform from low to high. Draw once a statement: C does not order a call's arguments. */
static inline float random_between(uint64_t *seed, float low, float high)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    uint64_t bits = (*seed ^ (*seed >> 31)) * 0x9E3779B97F4A7C15u;
    return pl_lerp(low, high, (float)(bits >> 40) / 16777216.0f);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t count)
{
    return pl_min_u32((uint32_t)random_between(seed, 0, (float)count), count - 1);
}

static inline plumb_vec3 random_point(uint64_t *seed, float reach)
{
    float x = random_between(seed, -reach, reach);
    float y = random_between(seed, -reach, reach);
    return v3(x, y, random_between(seed, -reach, reach));
}

static inline plumb_vec3 random_direction(uint64_t *seed)
{
    float y = random_between(seed, -1, 1);
    float angle = random_between(seed, 0, 2 * PL_PI);
    float across = sqrtf(1 - y * y);
    return v3(across * pl_cos(angle), y, across * pl_sin(angle));
}

static inline plumb_quat random_rotation(uint64_t *seed)
{
    plumb_vec3 axis = random_direction(seed);
    return quat_about(axis, random_between(seed, 0, 2 * PL_PI));
}

#endif
