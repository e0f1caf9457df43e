/* The normal map: yarns of fine fibres, laid against the twist of the strands.
 *
 * Each is a row of round cords that crosses the tile a whole number of times, so the map tiles. A
 * cord swells and thins along its length, and no two are alike. */
#include "tube/loft.h"

typedef struct cords {
    int count;    /* across the tile, along u */
    int slant;    /* how many of them v crosses */
    int swells;   /* along one, in a tile */
    float height; /* as a share of the whole */
} cords;

static const cords layers[] = {{18, 18, 3, 0.72f}, {60, 30, 5, 0.18f}, {90, 135, 7, 0.1f}};

#define RELIEF 0.016f /* the whole height, in tiles */

/* From 0 to 1. */
static double scatter(uint32_t seed)
{
    seed = (seed + 1) * 2654435761u;
    seed = (seed ^ seed >> 15) * 2246822519u;
    return (seed >> 8) / 16777216.0;
}

static float height_of(const cords *layer, double u, double v)
{
    double place = layer->count * u + layer->slant * v;
    double cord = floor(place);
    float across = (float)(2 * (place - cord) - 1);
    /* Cords that meet across the tile's edges are one cord, so they are told apart only so far. */
    int kinds = layer->count;
    for (int rest = layer->slant; rest > 0;) {
        int next = kinds % rest;
        kinds = rest;
        rest = next;
    }
    uint32_t seed = (uint32_t)((int)cord % kinds + layer->count * 256);
    float swell = pl_sin_of_turns(layer->swells * v + scatter(seed));
    float size = 0.7f + 0.2f * (float)scatter(~seed) + 0.1f * swell;
    return layer->height * size * (1 - across * across);
}

static float height_at(double u, double v, uint32_t side)
{
    float height = 0;
    for (const cords *layer = layers; layer < layers + sizeof layers / sizeof *layers; layer++) {
        /* Cords too fine for the map would come out as a coarse false pattern. */
        bool shows = 2 * (layer->count > layer->slant ? layer->count : layer->slant) < (int)side;
        height += shows ? height_of(layer, u - floor(u), v - floor(v)) : layer->height / 2;
    }
    return height;
}

static uint8_t byte_of(float share) { return (uint8_t)(255 * share + 0.5f); }

void pl_fibres_draw(uint32_t side, uint8_t *out_pixels)
{
    double pixel = 1.0 / side;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            double u = column * pixel;
            double v = row * pixel;
            float left = height_at(u, v + pixel / 2, side);
            float right = height_at(u + pixel, v + pixel / 2, side);
            float low = height_at(u + pixel / 2, v, side);
            float high = height_at(u + pixel / 2, v + pixel, side);
            plumb_vec3 normal = v3(left - right, low - high, (float)pixel / RELIEF);
            normal = v3_unit_or(normal, v3(0, 0, 1));
            *out_pixels++ = byte_of(normal.x / 2 + 0.5f);
            *out_pixels++ = byte_of(normal.y / 2 + 0.5f);
            *out_pixels++ = byte_of(normal.z / 2 + 0.5f);
            *out_pixels++ = byte_of((left + right + low + high) / 4);
        }
    }
}
