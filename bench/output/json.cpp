#include <cmath>

#include "report.hpp"

namespace bench {
namespace {

std::string quoted(const std::string &text)
{
    std::string json = "\"";
    for (unsigned char letter : text) {
        bool is_plain = letter >= ' ' && letter != '"' && letter != '\\';
        json += format(is_plain ? "%c" : "\\u%04x", letter);
    }
    return json + "\"";
}

std::string number(double value) { return std::isfinite(value) ? format("%.6g", value) : "null"; }

template <class Item>
std::string list(const std::vector<Item> &items, std::string (*write)(const Item &), size_t depth)
{
    std::string json = "[";
    for (const Item &item : items) {
        json += (json.size() > 1 ? ",\n" : "\n") + std::string(2 * depth, ' ') + write(item);
    }
    return json + "]";
}

std::string json_of_result(const Result &result)
{
    return "{\"name\": " + quoted(result.name) + ", \"items\": " + number(result.items) +
           ", \"mean_seconds\": " + number(result.step.total()) +
           ", \"median_seconds\": " + number(result.median) +
           ", \"slowest_in_100_seconds\": " + number(result.slowest) +
           ", \"worst_error\": " + number(result.worst_error) +
           ", \"remark\": " + quoted(result.remark) + "}";
}

std::string json_of_target(const Target &target)
{
    return "{\"what\": " + quoted(target.what) + ", \"figure\": " + number(target.figure) +
           (target.bound == Bound::at_most ? ", \"at_most\": " : ", \"at_least\": ") +
           number(target.limit) + ", \"met\": " + (target.is_met() ? "true}" : "false}");
}

std::string json_of_report(const Report &report)
{
    return "{\"case\": " + quoted(report.name) + ", \"scene\": " + quoted(report.scene) +
           ", \"item\": " + quoted(report.item) + ", \"error\": " + quoted(report.error) +
           ", \"remark\": " + quoted(report.remark) +
           ",\n   \"results\": " + list(report.results, json_of_result, 2) +
           ",\n   \"targets\": " + list(report.targets, json_of_target, 2) + "}";
}

} // namespace

std::string json_of(const Session &session)
{
    return "{\"machine\": " + quoted(session.machine) + ", \"rounds\": " + number(session.rounds) +
           ", \"cases\": " + list(session.reports, json_of_report, 1) + "}\n";
}

} // namespace bench
