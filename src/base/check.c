#include "base/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/vec.h"

void pl_describe(plumb_error *error, plumb_status status, const char *field, const char *format,
                 ...)
{
    if (!error) {
        return;
    }
    error->status = status;
    (void)snprintf(error->field, sizeof error->field, "%s", field);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

plumb_status pl_check_range(plumb_error *error, const char *field, float value, float low,
                            float high)
{
    if (value >= low && value <= high) {
        return PLUMB_OK;
    }
    if (isinf(high) || (high >= PL_HUGE && value < low && low > -PL_HUGE)) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, field, "%s is %g, but must be at least %g", field,
                       (double)value, (double)low);
    }
    return PL_FAIL(error, PLUMB_ERROR_VALUE, field, "%s is %g, but must be from %g to %g", field,
                   (double)value, (double)low, (double)high);
}

plumb_status pl_check_positive(plumb_error *error, const char *field, float value, float high)
{
    if (!(value > 0)) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, field, "%s is %g, but must be above 0", field,
                       (double)value);
    }
    if (value > high) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, field, "%s is %g, but must be at most %g", field,
                       (double)value, (double)high);
    }
    return PLUMB_OK;
}

plumb_status pl_check_angle(plumb_error *error, const char *field, float value, float low,
                            float high)
{
    const float rounding = 1e-6f; /* of a limit that was converted from degrees */
    if (value >= low - rounding && value <= high + rounding) {
        return PLUMB_OK;
    }
    return PL_FAIL(error, PLUMB_ERROR_VALUE, field,
                   "%s is %.5g degrees (%.4g radians), but must be from %.5g to %.5g degrees",
                   field, (double)(value / PL_DEGREE), (double)value, (double)(low / PL_DEGREE),
                   (double)(high / PL_DEGREE));
}

plumb_status pl_check_count(plumb_error *error, const char *field, uint32_t value, uint32_t low,
                            uint32_t high)
{
    if (value >= low && value <= high) {
        return PLUMB_OK;
    }
    return PL_FAIL(error, PLUMB_ERROR_VALUE, field, "%s is %lu, but must be from %lu to %lu", field,
                   (unsigned long)value, (unsigned long)low, (unsigned long)high);
}

plumb_status pl_check_flag(plumb_error *error, const char *field, uint32_t value)
{
    return pl_check_count(error, field, value, 0, 1);
}

plumb_status pl_check_vector(plumb_error *error, const char *field, plumb_vec3 value)
{
    if (pl_is_sane(value)) {
        return PLUMB_OK;
    }
    return PL_FAIL(error, PLUMB_ERROR_VALUE, field,
                   "%s has [%g, %g, %g], but each number must be from %g to %g", field,
                   (double)value.x, (double)value.y, (double)value.z, (double)-PL_HUGE,
                   (double)PL_HUGE);
}

plumb_status pl_check_direction(plumb_error *error, const char *field, plumb_vec3 value)
{
    PL_TRY(pl_check_vector(error, field, value));
    if (v3_length(value) > 1e-12f) {
        return PLUMB_OK;
    }
    return PL_FAIL(error, PLUMB_ERROR_VALUE, field,
                   "%s is zero, but must point somewhere, as [0, -1, 0] does", field);
}

plumb_status pl_check_rotation(plumb_error *error, const char *field, plumb_quat value)
{
    float squared = quat_dot(value, value);
    if (squared > 1e-24f && squared < 1e24f) {
        return PLUMB_OK;
    }
    return PL_FAIL(error, PLUMB_ERROR_VALUE, field,
                   "%s is [%g, %g, %g, %g], but must be a finite quaternion other than zero; "
                   "[0, 0, 0, 1] is no turn",
                   field, (double)value.x, (double)value.y, (double)value.z, (double)value.w);
}

plumb_status pl_check_points(plumb_error *error, const char *field, const plumb_vec3 *points,
                             uint32_t count, uint32_t low, uint32_t high)
{
    if (count < low || count > high) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, field, "%s needs from %lu to %lu points, not %lu",
                       field, (unsigned long)low, (unsigned long)high, (unsigned long)count);
    }
    PL_TRY(pl_check_pointer(error, field, points));
    for (uint32_t i = 0; i < count; i++) {
        PL_TRY(pl_check_vector(error, field, points[i]));
    }
    return PLUMB_OK;
}

static bool is_extent(float value) { return value > 0 && value <= PL_HUGE; }

static const char *fault_of_shape(const plumb_shape *shape)
{
    switch (shape->type) {
    case PLUMB_SHAPE_NONE:
        return NULL;
    case PLUMB_SHAPE_SPHERE:
        return is_extent(shape->radius) ? NULL : "a sphere needs a finite radius above 0";
    case PLUMB_SHAPE_BOX:
        return is_extent(shape->size.x) && is_extent(shape->size.y) && is_extent(shape->size.z)
                   ? NULL
                   : "a box needs a size of three finite numbers above 0";
    case PLUMB_SHAPE_CAPSULE:
        return is_extent(shape->radius) && (shape->length == 0 || is_extent(shape->length))
                   ? NULL
                   : "a capsule needs a finite radius above 0, and a finite length of at least 0";
    case PLUMB_SHAPE_CYLINDER:
        return is_extent(shape->radius) && is_extent(shape->length)
                   ? NULL
                   : "a cylinder needs a finite radius and length, both above 0";
    default:
        return "its type must be a sphere, a box, a capsule or a cylinder";
    }
}

plumb_status pl_check_shape(plumb_error *error, const char *field, const plumb_shape *shape)
{
    const char *fault = fault_of_shape(shape);
    return fault ? PL_FAIL(error, PLUMB_ERROR_VALUE, field, "%s: %s", field, fault) : PLUMB_OK;
}

static uint32_t size_in(const void *growing_struct)
{
    uint32_t size = 0;
    memcpy(&size, growing_struct, sizeof size);
    return size;
}

static bool is_known_size(uint32_t size, size_t own_size)
{
    return size > sizeof size && size <= own_size && size % sizeof size == 0;
}

plumb_status pl_struct_read(plumb_error *error, void *own, size_t own_size, const void *theirs)
{
    PL_TRY(pl_check_pointer(error, "def", theirs));
    uint32_t size = size_in(theirs);
    if (!is_known_size(size, own_size)) {
        return PL_FAIL(error, PLUMB_ERROR_SIZE, "size",
                       "size is %lu, but this library's struct has %lu bytes: fill it with its "
                       "_init function, and use a library as new as your headers",
                       (unsigned long)size, (unsigned long)own_size);
    }
    memcpy((char *)own + sizeof size, (const char *)theirs + sizeof size, size - sizeof size);
    return PLUMB_OK;
}

plumb_status pl_struct_write(void *theirs, const void *own, size_t own_size)
{
    return theirs ? pl_struct_init(theirs, size_in(theirs), own, own_size) : PLUMB_ERROR_NULL;
}

plumb_status pl_struct_init(void *theirs, uint32_t their_size, const void *own, size_t own_size)
{
    if (!theirs) {
        return PLUMB_ERROR_NULL;
    }
    if (!is_known_size(their_size, own_size)) {
        return PLUMB_ERROR_SIZE;
    }
    memcpy(theirs, own, their_size);
    memcpy(theirs, &their_size, sizeof their_size);
    return PLUMB_OK;
}
