// Times several simulations of one scene against each other.
#ifndef PL_BENCH_HARNESS_HPP
#define PL_BENCH_HARNESS_HPP

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

constexpr float dt = 1.0f / 60;
constexpr float gravity = 9.81f;

// In seconds.
struct Cost {
    double own = 0;  // in the library or the peer
    double host = 0; // in the rigid-body engine's step, where that is timed apart
    double total() const { return own + host; }
};

// This thread's CPU time, in which other programs on the machine count for little.
double cpu_seconds();
double wall_seconds();

template <class Work>
void timed(double &seconds, Work work)
{
    double start = cpu_seconds();
    work();
    seconds += cpu_seconds() - start;
}

class Simulation {
public:
    virtual ~Simulation() = default;
    virtual void step(Cost &cost) = 0;
    // How far it now is from right, as a share: stretch, for ropes. Not timed.
    virtual double error() { return 0; }
};

struct Contender {
    std::string name;
    double items; // that its cost is shared among: nodes, for ropes
    std::function<std::unique_ptr<Simulation>()> make;
};

struct Schedule {
    int settling_steps; // not timed, though their error counts
    int timed_steps;
    int rounds; // each from a fresh start
};

// Every round takes the same steps, so a step's time is its median over the rounds.
struct Result {
    std::string name;
    double items = 1;
    Cost step;              // the mean
    double median = 0;      // step
    double slowest = 0;     // step in a hundred
    double worst_error = 0; // over every step
    std::string remark;

    double per_item() const { return step.total() / items; }
};

// The contenders take turns of a few steps, so that a change in the machine's speed hits all alike.
std::vector<Result> race(const std::vector<Contender> &contenders, const Schedule &schedule);

} // namespace bench

#endif
