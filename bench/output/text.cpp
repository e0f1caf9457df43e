#include <algorithm>
#include <cmath>

#include "report.hpp"

namespace bench {
namespace {

using Row = std::vector<std::string>;

// Three significant figures, and never an exponent.
std::string number(double value)
{
    bool has_size = value != 0 && std::isfinite(value);
    int digits = has_size ? static_cast<int>(std::floor(std::log10(std::fabs(value)))) + 1 : 3;
    return format("%.*f", std::clamp(3 - digits, 0, 6), value);
}

std::string with_unit(const std::string &figure, Unit unit)
{
    const char *const suffixes[] = {" times", "%", " bytes", ""};
    return figure + suffixes[static_cast<int>(unit)];
}

// The first `left_columns` are words, and the rest figures.
std::string table(const std::vector<Row> &rows, size_t left_columns)
{
    std::vector<int> widths(rows[0].size());
    for (const Row &row : rows) {
        for (size_t i = 0; i < row.size(); i++) {
            widths[i] = std::max(widths[i], static_cast<int>(row[i].size()));
        }
    }
    std::string text;
    for (const Row &row : rows) {
        std::string rule;
        for (size_t i = 0; i < row.size(); i++) {
            text += format(i < left_columns ? "| %-*s " : "| %*s ", widths[i], row[i].c_str());
            rule += "|" + std::string(widths[i] + 1, '-') + (i < left_columns ? "-" : ":");
        }
        text += &row == rows.data() ? "|\n" + rule + "|\n" : "|\n";
    }
    return text;
}

Row row_of(const Report &report, const Result &result)
{
    Row row = {result.name, number(result.step.total() * 1e6), number(result.per_item() * 1e9)};
    if (!report.error.empty()) {
        row.push_back(number(result.worst_error * 100) + "%");
    }
    if (!report.remark.empty()) {
        row.push_back(result.remark);
    }
    return row;
}

} // namespace

std::string text_of(const Report &report)
{
    if (report.results.empty()) {
        return "";
    }
    std::vector<Row> rows = {{"", "us a step", "ns a " + report.item}};
    if (!report.error.empty()) {
        rows[0].push_back("Worst " + report.error);
    }
    if (!report.remark.empty()) {
        rows[0].push_back(report.remark);
    }
    for (const Result &result : report.results) {
        rows.push_back(row_of(report, result));
    }
    return "`" + report.name + "`: " + report.scene + ".\n\n" + table(rows, 1) + "\n";
}

std::string summary_of(const Session &session)
{
    std::vector<Row> rows = {{"Case", "Figure", "Measured", "Target", "Met"}};
    for (const Report &report : session.reports) {
        for (const Target &target : report.targets) {
            double scale = target.unit == Unit::share ? 100 : 1;
            const char *bound = target.bound == Bound::at_most ? "at most" : "at least";
            rows.push_back({"`" + report.name + "`", target.what,
                            with_unit(number(target.figure * scale), target.unit),
                            with_unit(format("%s %.3g", bound, target.limit * scale), target.unit),
                            target.is_met() ? "yes" : "**no**"});
        }
    }
    std::string method = format("Measured on %s; the median of %d %s.\n\n", session.machine.c_str(),
                                session.rounds, session.rounds == 1 ? "run" : "runs");
    return rows.size() > 1 ? method + table(rows, 2) + "\n" : method;
}

} // namespace bench
