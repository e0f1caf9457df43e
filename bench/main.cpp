#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "cases.hpp"
#include "stage.hpp"

namespace {

struct Case {
    const char *name;
    const char *summary;
    bench::Report (*run)(const bench::Options &options);
};

constexpr Case cases[] = {
    {"free", "swinging ropes, beside five peers", bench::free_ropes},
    {"draped", "ropes over capsules and on the ground, beside the same", bench::draped_ropes},
    {"chart", "cost against stretch, for each at several settings", bench::cost_and_stretch},
    {"one-free", "one swinging rope, beside the same", bench::one_free_rope},
    {"one-draped", "one draped rope, beside the same", bench::one_draped_rope},
    {"planet", "swinging ropes in a planet's field", bench::planet_ropes},
    {"sizes", "more ropes, longer ones, and mixed ones", bench::rope_sizes},
    {"level", "draped ropes on a mesh, and on one 100 times larger", bench::level_size},
    {"threads", "swinging ropes on one thread and on two", bench::threads},
    {"asleep", "hanging ropes, awake and asleep", bench::sleeping_ropes},
    {"memory", "bytes a node, and allocations in a step", bench::memory},
    {"wound", "loaded ropes round posts, beside draped ones", bench::wound_ropes},
    {"headset", "a frame of a dozen mixed ropes, on four lanes", bench::headset},
    {"tubes", "the ropes' meshes, beside memcpy", bench::tubes},
    {"crates", "crates on a planet, awake and asleep", bench::crates},
    {"characters", "walking characters, beside Jolt's CharacterVirtual", bench::characters},
};

struct Command {
    bench::Options options;
    std::vector<Case> chosen;
    std::string manual; // its folder
    bool wants_json = false;
    bool wants_help = false;
};

void print_usage(std::FILE *stream)
{
    std::fprintf(
        stream, "Usage: plumb_bench [--rounds N] [--no-peers] [--json] [--manual DIR] [CASE...]\n\n"
                "  --rounds N     report the median of N runs, 1 to 99 (default 3)\n"
                "  --no-peers     run Plumbline alone, as for a profiler\n"
                "  --json         print JSON instead of tables\n"
                "  --manual DIR   run every case, and renew DIR/performance.md and .svg\n\n"
                "Cases (all, if none is named):\n");
    for (const Case &each : cases) {
        std::fprintf(stream, "  %-14s %s\n", each.name, each.summary);
    }
}

int parse_rounds(const char *text)
{
    char *end = nullptr;
    long rounds = std::strtol(text, &end, 10);
    if (*end != '\0' || rounds < 1 || rounds > 99) {
        throw std::invalid_argument("--rounds needs a number from 1 to 99");
    }
    return static_cast<int>(rounds);
}

Command parse(int count, char **arguments)
{
    Command command;
    for (int i = 1; i < count; i++) {
        std::string word = arguments[i];
        const Case *named = std::find_if(std::begin(cases), std::end(cases),
                                         [&](const Case &each) { return word == each.name; });
        if (named != std::end(cases)) {
            command.chosen.push_back(*named);
        } else if (word == "--rounds") {
            command.options.rounds = parse_rounds(++i < count ? arguments[i] : "");
        } else if (word == "--no-peers") {
            command.options.with_peers = false;
        } else if (word == "--json") {
            command.wants_json = true;
        } else if (word == "--manual") {
            command.manual = ++i < count ? arguments[i] : "";
            if (command.manual.empty()) {
                throw std::invalid_argument("--manual needs the folder of performance.md");
            }
        } else if (word == "--help" || word == "-h") {
            command.wants_help = true;
        } else {
            throw std::invalid_argument("there is no case or option called \"" + word + "\"");
        }
    }
    if (!command.manual.empty() && !(command.chosen.empty() && command.options.with_peers)) {
        throw std::invalid_argument("--manual needs every case, with its peers");
    }
    if (command.chosen.empty()) {
        command.chosen.assign(std::begin(cases), std::end(cases));
    }
    return command;
}

std::string cpu_name()
{
    std::ifstream cpus("/proc/cpuinfo");
    for (std::string line; std::getline(cpus, line);) {
        if (line.rfind("model name", 0) == 0) {
            return line.substr(std::min(line.find(':') + 2, line.size()));
        }
    }
    return "an unnamed CPU";
}

std::string describe_machine()
{
    const char *const paths[] = {"", "no SIMD", "SSE2", "AVX2", "NEON"};
    return bench::format("%s (%u cores, %s), built by %s", cpu_name().c_str(),
                         std::thread::hardware_concurrency(), paths[bench::Stage({}).info().simd],
                         PL_COMPILER);
}

void run(const Command &command)
{
    if (!command.manual.empty()) {
        bench::check_manual(command.manual);
    }
    bench::Session session = {describe_machine(), command.options.rounds, {}};
    for (const Case &each : command.chosen) {
        bench::Report &report = session.reports.emplace_back(each.run(command.options));
        report.name = each.name;
        if (!command.wants_json) {
            std::fputs(bench::text_of(report).c_str(), stdout);
            std::fflush(stdout);
        }
    }
    std::fputs((command.wants_json ? json_of(session) : summary_of(session)).c_str(), stdout);
    if (!command.manual.empty()) {
        bench::update_manual(command.manual, session);
    }
}

} // namespace

int main(int count, char **arguments)
{
    try {
        Command command = parse(count, arguments);
        if (command.wants_help) {
            print_usage(stdout);
            return 0;
        }
        run(command);
        return 0;
    } catch (const std::invalid_argument &mistake) {
        std::fprintf(stderr, "plumb_bench: %s\n\n", mistake.what());
        print_usage(stderr);
        return 2;
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "plumb_bench: %s\n", failure.what());
        return 1;
    }
}
