/* Finds things in a picture by their colour. */
#ifndef PLUMB_TESTS_PIXELS_H
#define PLUMB_TESTS_PIXELS_H

#include "support/test.h"

typedef struct picture {
    uint8_t *pixels; /* three bytes each */
    int width, height;
} picture;

/* The pixels of one hue: how many, and their middle. */
typedef struct patch {
    int area;
    float x, y;
} patch;

static inline plumb_vec3 pixel_at(picture shot, int x, int y)
{
    const uint8_t *pixel = shot.pixels + 3 * (y * shot.width + x);
    return v3(pixel[0], pixel[1], pixel[2]);
}

/* Light and shade change a colour's length much more than its direction. */
static inline patch find_hue(picture shot, plumb_vec3 hue)
{
    patch found = {0};
    for (int y = 0; y < shot.height; y++) {
        for (int x = 0; x < shot.width; x++) {
            plumb_vec3 color = v3_unit_or(pixel_at(shot, x, y), v3_zero());
            if (v3_dot(color, v3_unit_or(hue, hue)) > 0.95f) {
                found.area++;
                found.x += ((float)x + 0.5f - found.x) / (float)found.area;
                found.y += ((float)y + 0.5f - found.y) / (float)found.area;
            }
        }
    }
    return found;
}

#endif
