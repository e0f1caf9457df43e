/* Types and rules that every part of the API shares.
 *
 * Units are metres, kilograms, seconds and radians. Space is right-handed, and no axis is "up".
 *
 * Structs that begin with `size` grow only at their end. Fill a def with its _init function,
 * passing sizeof, and then change what you need; fields that an older program lacks take their
 * defaults. For a struct that the library fills, set `size` yourself before the call.
 *
 * A call that fails changes nothing. Pointers are borrowed only for the call, and may be null only
 * where that is stated. Calls that take a const world may run on many threads at once; any other
 * call needs the world to itself. */
#ifndef PLUMB_BASE_H
#define PLUMB_BASE_H

#include <stdint.h>

#ifdef __cplusplus
#define PLUMB_LINKAGE extern "C"
#else
#define PLUMB_LINKAGE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define PLUMB_API PLUMB_LINKAGE __attribute__((visibility("default")))
#else
#define PLUMB_API PLUMB_LINKAGE
#endif

/* The build reads the version from here. */
#define PLUMB_VERSION "0.1.0"

/* The version of the library in use, as "major.minor.patch". The string is static. */
PLUMB_API const char *plumb_version(void);

typedef int32_t plumb_status;
enum {
    PLUMB_OK = 0,
    PLUMB_ERROR_NULL = 1,          /* a required pointer is null */
    PLUMB_ERROR_SIZE = 2,          /* a struct's `size` is not one that this library knows */
    PLUMB_ERROR_VALUE = 3,         /* a value is out of range, or not finite */
    PLUMB_ERROR_STALE_ID = 4,      /* an id is null, or its object is gone */
    PLUMB_ERROR_OUT_OF_MEMORY = 5, /* the allocator refused */
    PLUMB_ERROR_ORDER = 6,         /* the call is not allowed at this point of a step */
    PLUMB_ERROR_NO_HOST = 7,       /* the call needs a host, and the world has none */
    PLUMB_ERROR_LIMIT = 8,         /* there is no room for another object of this kind */
    PLUMB_ERROR_SYSTEM = 9,        /* the operating system, the CPU or the host refused */
    PLUMB_ERROR_STATE = 10         /* a saved state is damaged, or does not belong here */
};

/* What a status means, in a few words. The string is static, and never null. */
PLUMB_API const char *plumb_status_message(plumb_status status);

/* Why a call failed. */
typedef struct plumb_error {
    plumb_status status;
    char field[28];    /* the field or argument at fault, as the API spells it; or empty */
    char message[224]; /* what is wrong, and what would be right */
} plumb_error;

typedef struct plumb_vec3 {
    float x, y, z;
} plumb_vec3;

/* A rotation. Any length but zero is accepted, and normalised. */
typedef struct plumb_quat {
    float x, y, z, w;
} plumb_quat;

typedef struct plumb_pose {
    plumb_vec3 position;
    plumb_quat rotation;
} plumb_pose;

/* A box along the axes of its frame. */
typedef struct plumb_bounds {
    plumb_vec3 min, max;
} plumb_bounds;

/* Owns every field, rope, character and camera. Worlds share nothing with each other. */
typedef struct plumb_world plumb_world;

/* An id is a slot and a generation, so one whose object is gone is refused. Zero is null. */
typedef struct plumb_field_id {
    uint32_t bits;
} plumb_field_id;

typedef struct plumb_rope_id {
    uint32_t bits;
} plumb_rope_id;

typedef struct plumb_pin_id {
    uint32_t bits;
} plumb_pin_id;

typedef struct plumb_character_id {
    uint32_t bits;
} plumb_character_id;

typedef struct plumb_camera_id {
    uint32_t bits;
} plumb_camera_id;

/* A rigid body of the host. Its adapter gives these out. Zero is null. */
typedef struct plumb_body_id {
    uint32_t bits;
} plumb_body_id;

/* A body is on one of 32 layers. Bit n of a mask stands for layer n. */
#define PLUMB_ALL_LAYERS 0xFFFFFFFFu

#endif
