#include "models/base/delimited.h"

#include "models/base/text.h"

namespace ks {
namespace {

std::string cell(std::string_view text, std::string_view needQuotes) {
    const auto first = trimmedStart(text).substr(0, 1);
    const auto safe = (!first.empty() && contains("=+-@", first) ? "'" : "") + printable(text);
    return safe.find_first_of(needQuotes) == std::string::npos ? safe
                                                               : '"' + replaced(safe, "\"", "\"\"") + '"';
}

} // namespace

std::string csvText(std::string_view text) {
    const auto lines = split(text, "\n");
    if (lines.size() == 1) {
        return cell(text, ",;\"");
    }
    // A line break is data in a quoted cell. Each line is guarded, for readers that don't know that.
    std::string quoted;
    for (const auto line : lines) {
        quoted += (quoted.empty() ? "\"" : "\n") + replaced(cell(line, ""), "\"", "\"\"");
    }
    return quoted + '"';
}

std::string tsvText(std::string_view text) {
    return cell(text, "\"");
}

} // namespace ks
