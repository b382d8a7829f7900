#include "app/cli/commands.h"
#include "models/records/text.h"

#include <fmt/format.h>

namespace ks::cli {

Exit Invocation::fail(std::string_view message, Exit exit) const {
    terminal.err << "error: " << printable(message) << '\n';
    return exit;
}

Exit Invocation::report(std::span<const Problem> problems) const {
    Exit exit = Exit::Done;
    for (const auto& problem : problems) {
        const auto line = problem.line ? fmt::format(":{}", *problem.line) : "";
        terminal.err << printable(fmt::format("{}{}: {}: {}", problem.file, line, nameOf(problem.severity),
                                              problem.message))
                     << '\n';
        exit = problem.severity == Severity::Error ? Exit::Failed : exit;
    }
    return exit;
}

Result<Library> Invocation::openForReading() const {
    std::error_code error;
    if (std::filesystem::exists(library, error) || error) {
        return Library::open(library);
    }
    report({Severity::Warning, library.string(), std::nullopt,
            "there is no library here yet. Start with: kernelscope-cli import FILE"});
    return Library::inMemory();
}

} // namespace ks::cli
