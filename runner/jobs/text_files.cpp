#include "runner/jobs/text_files.h"

#include "models/formats/documents.h"
#include "runner/system/files.h"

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
    return text ? bareJson(*text) : text;
}

} // namespace ks::runner
