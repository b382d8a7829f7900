#include "models/notes/notebook.h"

#include "models/base/canonical_json.h"
#include "models/base/field.h"
#include "models/base/json_parser.h"
#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace ks {

std::string titleOf(NoteKind kind) {
    constexpr std::array titles{"Reproduced", "Could not reproduce", "Environment note", "Regression"};
    return titles.at(static_cast<std::size_t>(kind));
}

std::string Note::versionMark() const {
    return Digest::of(fmt::format("{} {} {} {} {}", nameOf(kind), canonicalString(text),
                                  measuredNs.value_or(0), canonicalString(link.value_or("")),
                                  canonicalString(author.value_or(""))))
        .brief();
}

std::optional<std::string> Note::fault() const {
    if (!isValidUtf8(text + ' ' + link.value_or("") + ' ' + author.value_or(""))) {
        return "a note must be UTF-8 text";
    }
    if (trimmed(text).empty()) {
        return "a note needs text: say what you observed";
    }
    if (countCodePoints(text) > maxNoteLength) {
        return "a note holds at most " + counted(maxNoteLength, "character");
    }
    if (measuredNs && (*measuredNs <= 0 || *measuredNs > maxSafeInteger)) {
        return "a measured time must be above zero";
    }
    if (link && (!rules::httpsUrl.accepts(*link) || contains(*link, " ") || printable(*link) != *link)) {
        return "a link must be an address that starts with https://";
    }
    return std::nullopt;
}

Result<std::int64_t, std::string> parseMeasuredTime(std::string_view text) {
    text = trimmed(text);
    double number = 0;
    const auto parsed = std::from_chars(text.begin(), text.end(), number);
    const auto time = toNanoseconds(number, lowered(trimmed({parsed.ptr, text.end()})));
    if (parsed.ec != std::errc() || !time ||
        !(*time >= 0.5 && *time <= static_cast<double>(maxSafeInteger))) {
        return excerpt(text) + " is no time. Write a number above zero and ns, us, ms or s, as in 104.2 us";
    }
    return std::int64_t{std::llround(*time)};
}

std::vector<Note> Notebook::notesOn(const Digest& run) const {
    std::vector<Note> found;
    std::ranges::copy_if(notes, std::back_inserter(found), [&](const Note& note) { return note.run == run; });
    return found;
}

Result<Note, std::string> Notebook::findNote(std::string_view id) const {
    const auto named = [&](const Note& note) { return id.size() >= 4 && note.id.starts_with(id); };
    const auto count = std::ranges::count_if(notes, named);
    if (count != 1) {
        return fmt::format("{} an id that starts with {}. Give 4 or more digits of one that is listed",
                           count == 0 ? "no note has" : "several notes have", excerpt(id));
    }
    return *std::ranges::find_if(notes, named);
}

std::optional<std::string> Notebook::setting(Setting which) const {
    if (const auto found = settings.find(which); found != settings.end()) {
        return found->second;
    }
    switch (which) {
    case Setting::CatalogAddress:
        return "https://raw.githubusercontent.com/SamMausberg/KernelIndex/main/registry/exports/latest.json";
    case Setting::LeaderboardAddress:
        return "https://research.nvidia.com/benchmarks/sol-execbench/api";
    case Setting::SiteAddress:
        return "https://kernelindex.com";
    default:
        return std::nullopt;
    }
}

} // namespace ks
