#include "models/search/run_name.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

std::optional<RunName> RunName::parse(std::string_view text) {
    const auto folded = replaced(lowered(trimmed(text)), "%3a", ":");
    std::string_view name = folded;
    const auto take = [&](std::string_view prefix) {
        const bool there = name.starts_with(prefix);
        name.remove_prefix(there ? prefix.size() : 0);
        return there;
    };
    take("https://");
    take("www.");
    if (take("kernelindex.com/runs/")) {
        name = name.substr(0, name.find_first_of("/?#"));
    }
    take(digestScheme);
    if (name.ends_with("…")) {
        name.remove_suffix(std::string_view("…").size());
    }

    std::string shape(name);
    std::ranges::replace_if(shape, isHexDigit, '0');
    RunName result;
    result.text_ = name;
    result.isUuid_ = shape == "00000000-0000-0000-0000-000000000000";
    const bool isPrefix = name.size() >= 8 && name.size() <= 64 && std::ranges::all_of(name, isHexDigit);
    return result.isUuid_ || isPrefix ? std::optional(result) : std::nullopt;
}

bool RunName::names(const Run& run) const {
    return isUuid_ ? run.id() == text_ : run.digest().startsWith(text_);
}

Result<const Run*, std::string> findRun(const Snapshot& snapshot, std::string_view name) {
    constexpr std::string_view how =
        "Name a run by 8 or more hex digits of its digest, by its full UUID or by its permalink";
    const auto parsed = RunName::parse(name);
    if (!parsed) {
        return fmt::format("{} is not the name of a run. {}", excerpt(name), how);
    }
    std::vector<const Run*> found;
    bool startsAnId = false;
    for (const auto& run : snapshot.runs()) {
        if (parsed->names(run)) {
            found.push_back(&run);
        }
        startsAnId = startsAnId || (found.empty() && run.id().value_or("").starts_with(name));
    }
    if (found.size() == 1) {
        return found.front();
    }
    if (!found.empty()) {
        return fmt::format("{} runs have a digest that starts with {}. Give more digits", found.size(),
                           excerpt(name));
    }
    if (startsAnId) {
        return fmt::format("{} is the start of a UUID, which many runs share. {}", excerpt(name), how);
    }
    return fmt::format("no run {} is in the library", excerpt(name));
}

} // namespace ks
