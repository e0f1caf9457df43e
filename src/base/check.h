/* Checks of what callers pass. Each fills the error, naming the field, and returns its status. */
#ifndef PL_BASE_CHECK_H
#define PL_BASE_CHECK_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#include "plumb/shape.h"

/* No coordinate, speed or strength may pass this, so that squares and products stay finite. */
#define PL_HUGE 1e9f

/* Returns from the calling function on a failure. */
#define PL_TRY(call)                                                                               \
    do {                                                                                           \
        plumb_status tried = (call);                                                               \
        if (tried != PLUMB_OK) {                                                                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#if defined(__GNUC__) && !defined(_WIN32)
#define PL_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PL_PRINTF(format_at, first_at)
#endif

/* In all of these, the error may be null. */
PL_PRINTF(4, 5)
void pl_describe(plumb_error *error, plumb_status status, const char *field, const char *format,
                 ...);

/* A macro, so that a reader and an analyser can both see that it gives `status` back. */
#define PL_FAIL(error, status, ...) (pl_describe(error, status, __VA_ARGS__), (status))

static inline plumb_status pl_fail_memory(plumb_error *error)
{
    return PL_FAIL(error, PLUMB_ERROR_OUT_OF_MEMORY, "", "the allocator has no more memory");
}

static inline plumb_status pl_fail_stale(plumb_error *error, const char *field)
{
    return PL_FAIL(error, PLUMB_ERROR_STALE_ID, field, "%s is null, or is the id of something gone",
                   field);
}

static inline plumb_status pl_check_pointer(plumb_error *error, const char *field,
                                            const void *value)
{
    return value ? PLUMB_OK : PL_FAIL(error, PLUMB_ERROR_NULL, field, "%s must not be null", field);
}

/* From low to high, inclusive. Infinity passes only where `high` is INFINITY. */
plumb_status pl_check_range(plumb_error *error, const char *field, float value, float low,
                            float high);
plumb_status pl_check_positive(plumb_error *error, const char *field, float value, float high);
/* The same for radians; the message gives degrees too, since scene files use them. */
plumb_status pl_check_angle(plumb_error *error, const char *field, float value, float low,
                            float high);
plumb_status pl_check_count(plumb_error *error, const char *field, uint32_t value, uint32_t low,
                            uint32_t high);
plumb_status pl_check_flag(plumb_error *error, const char *field, uint32_t value);
plumb_status pl_check_vector(plumb_error *error, const char *field, plumb_vec3 value);
plumb_status pl_check_direction(plumb_error *error, const char *field, plumb_vec3 value);
plumb_status pl_check_rotation(plumb_error *error, const char *field, plumb_quat value);
plumb_status pl_check_points(plumb_error *error, const char *field, const plumb_vec3 *points,
                             uint32_t count, uint32_t low, uint32_t high);
/* PLUMB_SHAPE_NONE passes. */
plumb_status pl_check_shape(plumb_error *error, const char *field, const plumb_shape *shape);

/* Finite, and within PL_HUGE. */
static inline bool pl_is_sane(plumb_vec3 value)
{
    return fabsf(value.x) <= PL_HUGE && fabsf(value.y) <= PL_HUGE && fabsf(value.z) <= PL_HUGE;
}

/* Structs that grow begin with a uint32_t size. `own` is the library's whole struct, and `theirs`
 * is the caller's, which may be shorter. */

/* Lays their fields over `own`, which holds the defaults. */
plumb_status pl_struct_read(plumb_error *error, void *own, size_t own_size, const void *theirs);
/* Fills as much of theirs as the size in it says. */
plumb_status pl_struct_write(void *theirs, const void *own, size_t own_size);
/* The same for a def whose size is not yet set. */
plumb_status pl_struct_init(void *theirs, uint32_t their_size, const void *own, size_t own_size);

#endif
