/* Turns frames of any length into fixed steps, and a place between the last two. */
#ifndef SANDBOX_CLOCK_H
#define SANDBOX_CLOCK_H

#include <stdint.h>

/* No frame counts for more seconds than this. A machine that cannot keep up then plays slowly,
 * rather than owing more steps with every frame. */
#define CLOCK_LONGEST_FRAME 0.1

/* Set `step`, and leave the rest zero. */
typedef struct step_clock {
    double step;      /* seconds */
    double pace;      /* how long frames have lately been */
    double unspent;   /* real time that no frame has stood for yet */
    double unstepped; /* frames' time that no step has covered yet */
} step_clock;

/* How many seconds a frame stands for, given how many were measured. A screen shows frames evenly,
 * but the program wakes unevenly, so small differences are spread over the next frames. */
double clock_pace(step_clock *clock, double measured);

/* Lets time pass, and returns how many steps are due. */
uint32_t clock_advance(step_clock *clock, double seconds);

/* Where to draw, once those steps have run: from 0, before the last of them, to 1, after it. */
float clock_blend(const step_clock *clock);

#endif
