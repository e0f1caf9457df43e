// What the cases measured, how it stands against the targets, and the ways to write that out.
#ifndef PL_BENCH_REPORT_HPP
#define PL_BENCH_REPORT_HPP

#include <cstdio>

#include "harness.hpp"

namespace bench {

enum class Unit { times, share, bytes, count };
enum class Bound { at_most, at_least };

struct Target {
    std::string what;
    double figure;
    Bound bound;
    double limit;
    Unit unit;

    bool is_met() const { return bound == Bound::at_most ? figure <= limit : figure >= limit; }
};

struct Report {
    std::string scene;
    std::string item;  // what a result's cost is shared among: "node"
    std::string error; // what a simulation's error means here: "stretch"; or empty
    std::vector<Result> results;
    std::vector<Target> targets;
    std::string remark{}; // what the results' remarks are; or empty
    std::string name{};   // its case's
};

// One run of the benchmark.
struct Session {
    std::string machine;
    int rounds;
    std::vector<Report> reports;
};

template <class... Values>
std::string format(const char *pattern, Values... values)
{
    std::string text(std::snprintf(nullptr, 0, pattern, values...), '\0');
    std::snprintf(text.data(), text.size() + 1, pattern, values...);
    return text;
}

// A report is Markdown, with its columns lined up for a terminal.
std::string text_of(const Report &report);
std::string summary_of(const Session &session);
std::string json_of(const Session &session);
// An SVG of cost against stretch. Results whose names agree up to a comma are joined by a line.
std::string chart_of(const Report &report);

// Renews the figures in performance.md, and performance.svg beside it.
void update_manual(const std::string &folder, const Session &session);
// Throws before a long run, if that would.
void check_manual(const std::string &folder);

} // namespace bench

#endif
