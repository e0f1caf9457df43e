#include "harness.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace bench {
namespace {

constexpr int steps_in_a_turn = 20;

using Run = std::vector<Cost>; // by step

double seconds_on(clockid_t clock)
{
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double median_of(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double median_over(const std::vector<Run> &runs, size_t step, double Cost::*part)
{
    std::vector<double> times;
    times.reserve(runs.size());
    for (const Run &run : runs) {
        times.push_back(run[step].*part);
    }
    return median_of(times);
}

void summarize(const std::vector<Run> &runs, Result &result)
{
    const size_t count = runs[0].size();
    std::vector<double> totals;
    for (size_t step = 0; step < count; step++) {
        Cost cost = {median_over(runs, step, &Cost::own), median_over(runs, step, &Cost::host)};
        result.step.own += cost.own / static_cast<double>(count);
        result.step.host += cost.host / static_cast<double>(count);
        totals.push_back(cost.total());
    }
    result.median = median_of(totals);
    std::sort(totals.begin(), totals.end());
    result.slowest = totals[count * 99 / 100];
}

void advance(Simulation &simulation, int steps, Run &run, double &worst_error)
{
    for (int i = 0; i < steps; i++) {
        simulation.step(run.emplace_back());
        double error = simulation.error();
        worst_error = std::isnan(error) ? HUGE_VAL : std::max(worst_error, error);
    }
}

} // namespace

double cpu_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
double wall_seconds() { return seconds_on(CLOCK_MONOTONIC); }

std::vector<Result> race(const std::vector<Contender> &contenders, const Schedule &schedule)
{
    std::vector<Result> results(contenders.size());
    std::vector<std::vector<Run>> runs(contenders.size(), std::vector<Run>(schedule.rounds));
    for (int round = 0; round < schedule.rounds; round++) {
        std::vector<std::unique_ptr<Simulation>> running;
        for (size_t i = 0; i < contenders.size(); i++) {
            running.push_back(contenders[i].make());
            Run ignored;
            advance(*running[i], schedule.settling_steps, ignored, results[i].worst_error);
        }
        for (int left = schedule.timed_steps; left > 0; left -= steps_in_a_turn) {
            for (size_t i = 0; i < contenders.size(); i++) {
                advance(*running[i], std::min(left, steps_in_a_turn), runs[i][round],
                        results[i].worst_error);
            }
        }
    }
    for (size_t i = 0; i < contenders.size(); i++) {
        results[i].name = contenders[i].name;
        results[i].items = contenders[i].items;
        summarize(runs[i], results[i]);
    }
    return results;
}

} // namespace bench
