#include "runner/protocol/diagnostics.h"

#include "models/base/text.h"

#include <algorithm>
#include <array>

namespace ks::runner {
namespace {

/// Takes the number after the last `separator` off the end of `place`.
std::optional<std::int64_t> takeNumber(std::string_view& place, char separator) {
    const auto at = place.rfind(separator);
    const auto number = at == std::string_view::npos ? std::nullopt : parseInteger(place.substr(at + 1));
    place = number ? place.substr(0, at) : place;
    return number;
}

} // namespace

std::optional<Problem> diagnosticIn(std::string_view line) {
    constexpr std::array<std::string_view, 4> marks{": error", ": fatal error", ": catastrophic error",
                                                    ": warning"};
    const auto mark = std::ranges::min(marks, {}, [&](std::string_view text) { return line.find(text); });
    const auto at = line.find(mark);
    // nvcc puts a number between the two: `warning #177-D: …`.
    const auto messageAt = at == std::string_view::npos ? at : line.find(':', at + 1);
    if (messageAt == std::string_view::npos) {
        return std::nullopt;
    }
    auto place = trimmed(line.substr(0, at));
    std::optional<std::int64_t> number;
    if (place.ends_with(')')) {
        place.remove_suffix(1);
        number = takeNumber(place, '(');
    } else if (const auto last = takeNumber(place, ':')) {
        number = takeNumber(place, ':').value_or(*last);
    }
    if (!number || place.empty()) {
        return std::nullopt;
    }
    return Problem{mark == ": warning" ? Severity::Warning : Severity::Error, std::string(place), number,
                   std::string(trimmed(line.substr(messageAt + 1)))};
}

std::optional<std::string> errorIn(std::string_view line) {
    const auto diagnostic = diagnosticIn(line);
    const bool isError = diagnostic
                             ? diagnostic->severity == Severity::Error
                             : contains(line, "undefined reference") || contains(line, "cannot find -l") ||
                                   line.starts_with("nvcc fatal") ||
                                   (line.starts_with("ptxas") && contains(line, "error"));
    return isError ? std::optional<std::string>(trimmed(line)) : std::nullopt;
}

std::optional<std::string> unknownArchitectureIn(std::string_view error) {
    const auto quoted = split(error, "'");
    if (quoted.size() < 3 || !contains(quoted[0], "Unsupported gpu architecture")) {
        return std::nullopt;
    }
    return "This CUDA Toolkit doesn't know the architecture " + replaced(quoted[1], "compute_", "sm_") +
           ". Install one that supports the GPU, and put its nvcc first on PATH";
}

} // namespace ks::runner
