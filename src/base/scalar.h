/* Scalar helpers. The trigonometry is our own because C libraries differ in the last bit, and a
 * step must give the same result everywhere. Each is good to a float's precision. */
#ifndef PL_BASE_SCALAR_H
#define PL_BASE_SCALAR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define PL_PI 3.14159265358979323846f
#define PL_DEGREE (PL_PI / 180.0f)

static inline float pl_min(float a, float b) { return a < b ? a : b; }
static inline float pl_max(float a, float b) { return a > b ? a : b; }
static inline float pl_clamp(float x, float low, float high)
{
    return pl_min(pl_max(x, low), high);
}
static inline float pl_lerp(float a, float b, float t) { return a + (b - a) * t; }
static inline uint32_t pl_min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t pl_max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }

/* sin(2π·turns), by Taylor's series within a quarter turn of zero. */
static inline float pl_sin_of_turns(double turns)
{
    turns -= floor(turns + 0.5);
    if (fabs(turns) > 0.25) {
        turns = copysign(0.5, turns) - turns;
    }
    double x = turns * 6.283185307179586;
    double s = x * x;
    double high = 1.0 / 362880 - s * (1.0 / 39916800 - s * (1.0 / 6227020800));
    return (float)(x * (1 - s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s * high)))));
}

static inline float pl_sin(float x) { return pl_sin_of_turns((double)x / 6.283185307179586); }
static inline float pl_cos(float x)
{
    return pl_sin_of_turns((double)x / 6.283185307179586 + 0.25);
}

static inline float pl_atan2(float y, float x)
{
    double across = fabs((double)x);
    double rise = fabs((double)y);
    if (across == 0 && rise == 0) {
        return 0;
    }
    /* Halving the angle twice leaves a tangent under 0.2, where the series is short. */
    double t = rise > across ? across / rise : rise / across;
    t /= 1 + sqrt(1 + t * t);
    t /= 1 + sqrt(1 + t * t);
    double s = t * t;
    double angle = 4 * t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9)))));
    angle = rise > across ? 1.5707963267948966 - angle : angle;
    angle = x < 0 ? 3.141592653589793 - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

static inline float pl_exp(float x)
{
    double power = (double)pl_clamp(x, -110.0f, 88.0f) * 1.4426950408889634;
    double whole = floor(power + 0.5);
    double rest = (power - whole) * 0.6931471805599453;
    double sum = 1;
    for (int term = 8; term > 0; term--) {
        sum = 1 + sum * rest / term;
    }
    return (float)ldexp(sum, (int)whole);
}

/* For x above 0. */
static inline float pl_log(float x)
{
    int whole = 0;
    double rest = frexp((double)x, &whole);
    if (rest < 0.7071) {
        rest *= 2;
        whole--;
    }
    double t = (rest - 1) / (rest + 1);
    double s = t * t;
    double series = 2 * t * (1 + s * (1.0 / 3 + s * (1.0 / 5 + s * (1.0 / 7 + s * (1.0 / 9)))));
    return (float)(series + whole * 0.6931471805599453);
}

#endif
