#include "sandbox/clock.h"

#include <math.h>

#define SMOOTHING 0.1

double clock_pace(step_clock *clock, double measured)
{
    measured = fmin(fmax(measured, 0), CLOCK_LONGEST_FRAME);
    clock->pace += SMOOTHING * (measured - clock->pace);
    clock->unspent += measured;
    /* Half a frame off is no longer noise: a frame was dropped, or the rate has changed. */
    double surplus = clock->unspent - clock->pace;
    double frame = clock->pace + (fabs(surplus) < clock->pace / 2 ? SMOOTHING : 1) * surplus;
    frame = fmin(fmax(frame, 0), CLOCK_LONGEST_FRAME);
    clock->unspent -= frame;
    return frame;
}

uint32_t clock_advance(step_clock *clock, double seconds)
{
    clock->unstepped += seconds;
    double due = floor(clock->unstepped / clock->step);
    clock->unstepped = fmax(clock->unstepped - due * clock->step, 0);
    return (uint32_t)due;
}

float clock_blend(const step_clock *clock)
{
    return (float)fmin(clock->unstepped / clock->step, 1);
}
