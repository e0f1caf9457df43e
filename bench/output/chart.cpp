#include <algorithm>
#include <cmath>

#include "report.hpp"

namespace bench {
namespace {

constexpr double left = 70, right = 560, top = 40, bottom = 380;

// Told apart with any kind of colour blindness.
const char *const colors[] = {"#d55e00", "#0072b2", "#56b4e9", "#009e73", "#cc79a7", "#555555"};

// Whole powers of ten, from one pixel to another.
struct Axis {
    int low, high;
    double from, to;

    double at(double value) const
    {
        return from + (to - from) * (std::log10(value) - low) / (high - low);
    }
};

double nanoseconds(const Result &result) { return result.per_item() * 1e9; }
// A float cannot tell less stretch than this, and a rope with more is lost.
double percent(const Result &result) { return std::clamp(result.worst_error * 100, 1e-4, 100.0); }

Axis axis_for(const Report &report, double (*value)(const Result &), double from, double to)
{
    auto [least, most] =
        std::minmax_element(report.results.begin(), report.results.end(),
                            [&](const Result &a, const Result &b) { return value(a) < value(b); });
    int low = static_cast<int>(std::floor(std::log10(value(*least))));
    return {low, std::max(static_cast<int>(std::ceil(std::log10(value(*most)))), low + 1), from,
            to};
}

std::string label(double x, double y, const char *anchor, const std::string &words)
{
    return format("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor,
                  words.c_str());
}

std::string grid(const Axis &cost, const Axis &stretch)
{
    std::string svg;
    for (int power = cost.low; power <= cost.high; power++) {
        double x = cost.at(std::pow(10, power));
        svg += format("<path d=\"M%.1f %.0fV%.0f\" stroke=\"#ddd\"/>\n", x, top, bottom);
        svg += label(x, bottom + 18, "middle", format("%.0f", std::pow(10, power)));
    }
    for (int power = stretch.low; power <= stretch.high; power++) {
        double y = stretch.at(std::pow(10, power));
        svg += format("<path d=\"M%.0f %.1fH%.0f\" stroke=\"#ddd\"/>\n", left, y, right);
        svg += label(left - 8, y + 4, "end", format("%g%%", std::pow(10, power)));
    }
    return svg + label((left + right) / 2, bottom + 40, "middle", "Nanoseconds a node and step") +
           label(12, top - 18, "start", "Worst stretch");
}

std::string series_of(const Result &result)
{
    return result.name.substr(0, result.name.rfind(','));
}

} // namespace

std::string chart_of(const Report &report)
{
    const Axis cost = axis_for(report, nanoseconds, left, right);
    const Axis stretch = axis_for(report, percent, bottom, top);
    std::string svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"800\" height=\"432\" "
                      "font-family=\"sans-serif\" font-size=\"13\">\n"
                      "<title>Cost against stretch, for Plumbline and its peers</title>\n"
                      "<rect width=\"800\" height=\"432\" fill=\"white\"/>\n" +
                      grid(cost, stretch);
    auto result = report.results.begin();
    for (int series = 0; result != report.results.end(); series++) {
        const std::string name = series_of(*result);
        const char *color = colors[series % std::size(colors)];
        auto dot = [&](double x, double y) {
            return format("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"%s\"/>\n", x, y, color);
        };
        std::string points;
        for (; result != report.results.end() && series_of(*result) == name; result++) {
            double x = cost.at(nanoseconds(*result));
            double y = stretch.at(percent(*result));
            points += format("%.1f,%.1f ", x, y);
            svg += dot(x, y);
        }
        svg += format("<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n",
                      points.c_str(), color);
        double y = top + 8 + 24 * series;
        svg += dot(right + 24, y) + label(right + 34, y + 4, "start", name);
    }
    return svg + "</svg>\n";
}

} // namespace bench
