#include "runner/jobs/text_files.h"

#include "models/formats/documents.h"
#include "models/records/text.h"
#include "runner/system/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {

Result<std::string> readText(const std::filesystem::path& path) {
    auto bytes = readBytes(path);
    if (!bytes) {
        return bytes;
    }
    try {
        const auto input = Input::text(path.string(), std::move(*bytes));
        const Monitor monitor;
        return TextLines(input, monitor).rest();
    } catch (const UnreadableInput& error) {
        return Problem{.file = path.string(), .line = error.line, .message = error.what()};
    }
}

Result<std::string> readJsonText(const std::filesystem::path& path) {
    auto text = readText(path);
    if (!text) {
        return text;
    }
    auto lines = split(*text, "\n");
    // What is left of a document that has lost its start must not pass for a title.
    const auto first = std::ranges::find_if(
        lines, [](std::string_view line) { return startsJson(line) || contains(line, "\":"); });
    if (first == lines.end()) {
        return text;
    }
    std::fill(lines.begin(), first, "");
    std::replace_if(first, lines.end(), isFence, "");
    return fmt::to_string(fmt::join(lines, "\n"));
}

} // namespace ks::runner
