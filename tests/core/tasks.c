/* Jobs on the built-in thread pool. */
#include <stdatomic.h>

#include "base/tasks.h"
#include "support/test.h"

enum { MAX_JOBS = 100, MAX_WORKERS = 5 };

typedef struct tally {
    uint32_t runs[MAX_JOBS];
    atomic_int busy[MAX_WORKERS];
    atomic_int clashes;
    atomic_uint arrived;
} tally;

static void count_run(void *context, uint32_t index, uint32_t worker)
{
    tally *counts = context;
    counts->clashes += counts->busy[worker]++;
    counts->runs[index]++;
    counts->busy[worker]--;
}

static void start(pl_tasks *tasks, pl_memory *memory, uint32_t threads)
{
    plumb_world_def def = {.size = sizeof def, .threads = threads};
    *memory = pl_memory_default();
    assert_ok(pl_tasks_init(tasks, memory, &def, NULL));
}

static void every_job_runs_once_with_a_worker_to_itself(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (uint32_t threads = 1; threads <= MAX_WORKERS; threads++) {
        pl_memory memory;
        pl_tasks tasks;
        start(&tasks, &memory, threads);
        for (int round = 0; round < 200; round++) {
            tally counts = {0};
            uint32_t count = random_below(&seed, round % 2 ? 4 : MAX_JOBS);
            pl_tasks_begin(&tasks, count_run, &counts, count, random_below(&seed, 8));
            pl_tasks_finish(&tasks);
            pl_tasks_finish(&tasks);
            for (uint32_t i = 0; i < MAX_JOBS; i++) {
                assert_int_equal(counts.runs[i], i < count);
            }
            assert_int_equal(counts.clashes, 0);
        }
        pl_tasks_free(&tasks, &memory);
        assert_int_equal(memory.bytes_held, 0);
    }
}

/* Holds its worker until three have come, so it ends only if three threads really run. */
static void meet_the_others(void *context, uint32_t index, uint32_t worker)
{
    (void)index;
    tally *counts = context;
    counts->runs[worker]++;
    counts->arrived++;
    while (counts->arrived < 3) {
    }
}

static void helpers_work_before_the_caller_joins_them(void **state)
{
    (void)state;
    pl_memory memory;
    pl_tasks tasks;
    start(&tasks, &memory, 3);
    tally counts = {0};
    pl_tasks_begin(&tasks, meet_the_others, &counts, 3, 2);
    while (counts.arrived < 2) {
    }
    pl_tasks_finish(&tasks);
    for (uint32_t worker = 0; worker < 3; worker++) {
        assert_int_equal(counts.runs[worker], 1);
    }
    pl_tasks_free(&tasks, &memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_job_runs_once_with_a_worker_to_itself),
        cmocka_unit_test(helpers_work_before_the_caller_joins_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
