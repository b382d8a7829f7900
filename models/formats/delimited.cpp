#include "models/formats/delimited.h"

#include "models/records/text.h"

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
    return cell(text, ",;\"");
}

std::string tsvText(std::string_view text) {
    return cell(text, "\"");
}

} // namespace ks
