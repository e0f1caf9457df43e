#include <fstream>
#include <sstream>
#include <stdexcept>

#include "report.hpp"

namespace bench {
namespace {

constexpr char opening[] = "<!-- Written by ./dev bench --manual docs -->\n\n";
constexpr char closing[] = "<!-- End of the figures -->";

// The page, but for its figures.
struct Page {
    std::string before, after;
};

Page read_page(const std::string &folder)
{
    const std::string path = folder + "/performance.md";
    std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    std::stringstream whole;
    whole << file.rdbuf();
    const std::string text = whole.str();
    size_t start = text.find(opening);
    size_t end = text.find(closing, start);
    if (end == std::string::npos) {
        throw std::runtime_error(path + " has lost the comments that mark its figures");
    }
    return {text.substr(0, start) + opening, text.substr(end)};
}

void replace_file(const std::string &path, const std::string &text)
{
    const std::string draft = path + ".new";
    std::ofstream file(draft);
    file << text;
    file.close();
    if (!file || std::rename(draft.c_str(), path.c_str()) != 0) {
        std::remove(draft.c_str());
        throw std::runtime_error("cannot write " + path);
    }
}

} // namespace

void check_manual(const std::string &folder) { read_page(folder); }

void update_manual(const std::string &folder, const Session &session)
{
    std::string figures = summary_of(session);
    for (const Report &report : session.reports) {
        if (report.name == "chart") {
            replace_file(folder + "/performance.svg", chart_of(report));
            figures += "`chart`: " + report.scene + ".\n\n" +
                       "![Cost against stretch, for Plumbline and its peers](performance.svg)\n\n";
        } else {
            figures += text_of(report);
        }
    }
    Page page = read_page(folder);
    replace_file(folder + "/performance.md", page.before + figures + page.after);
}

} // namespace bench
