#include "sandbox/clock.h"
#include "support/test.h"

#define STEP (1 / 60.0)

/* Runs a frame, and returns the instant that it draws. */
static double drawn_time(step_clock *clock, double measured, uint64_t *steps)
{
    *steps += clock_advance(clock, clock_pace(clock, measured));
    assert_between(clock_blend(clock), 0, 1);
    return ((double)*steps + clock_blend(clock)) * clock->step;
}

static void drawing_is_even_at_any_frame_rate(void **state)
{
    (void)state;
    const double rates[] = {24, 59.94, 60, 75, 144, 360};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        step_clock clock = {.step = STEP};
        uint64_t steps = 0;
        double last = 0;
        for (int frame = 1; frame <= 2000; frame++) {
            double drawn = drawn_time(&clock, 1 / rates[i], &steps);
            if (frame > 200) {
                assert_near(drawn - last, 1 / rates[i], 1e-6);
                assert_near(drawn, frame / rates[i], 1e-6);
            }
            last = drawn;
        }
    }
}

/* The program wakes up to 1 ms early or late, so measured frames are off by up to 29%. */
static void uneven_waking_does_not_show_at_144(void **state)
{
    (void)state;
    uint64_t seed = 1;
    step_clock clock = {.step = STEP};
    uint64_t steps = 0;
    double woke = 0;
    double last = 0;
    for (int frame = 1; frame <= 5000; frame++) {
        double wakes = frame / 144.0 + random_between(&seed, -0.001f, 0.001f);
        double drawn = drawn_time(&clock, wakes - woke, &steps);
        if (frame > 200) {
            assert_near((drawn - last) * 144, 1, 0.06);
            assert_near(drawn, frame / 144.0, 0.001);
        }
        woke = wakes;
        last = drawn;
    }
}

static void a_dropped_frame_is_made_up_at_once(void **state)
{
    (void)state;
    step_clock clock = {.step = STEP};
    for (int frame = 0; frame < 200; frame++) {
        clock_pace(&clock, STEP);
    }
    assert_near(clock_pace(&clock, 2 * STEP), 2 * STEP, 1e-6);
}

/* Each step costs three times what it stands for. */
static void a_slow_machine_does_not_spiral(void **state)
{
    (void)state;
    step_clock clock = {.step = STEP};
    double measured = STEP;
    for (int frame = 0; frame < 100; frame++) {
        uint32_t due = clock_advance(&clock, clock_pace(&clock, measured));
        assert_at_most(due, 7);
        measured = STEP + 3 * STEP * due;
    }
    /* Nor is lost time owed, once it recovers. */
    uint64_t steps = 0;
    for (int frame = 0; frame < 60; frame++) {
        drawn_time(&clock, STEP, &steps);
    }
    assert_between((double)steps, 59, 64);
}

static void time_never_runs_backward(void **state)
{
    (void)state;
    uint64_t seed = 2;
    step_clock clock = {.step = STEP};
    uint64_t steps = 0;
    double last = 0;
    for (int frame = 0; frame < 5000; frame++) {
        float longest = random_below(&seed, 10) == 0 ? 3 : 0.01f;
        double drawn = drawn_time(&clock, random_between(&seed, -0.001f, longest), &steps);
        assert_between(drawn - last, -1e-8, CLOCK_LONGEST_FRAME + 1e-8);
        last = drawn;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(drawing_is_even_at_any_frame_rate),
                                       cmocka_unit_test(uneven_waking_does_not_show_at_144),
                                       cmocka_unit_test(a_dropped_frame_is_made_up_at_once),
                                       cmocka_unit_test(a_slow_machine_does_not_spiral),
                                       cmocka_unit_test(time_never_runs_backward)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
