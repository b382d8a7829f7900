#include "models/trials/trial_diff.h"

#include "models/base/text.h"
#include "models/trials/subsequence.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace ks {
namespace {

constexpr std::size_t contextLines = 3;

std::vector<std::string_view> linesOf(std::string_view content) {
    auto lines = split(content, "\n");
    if (!lines.empty() && lines.back().empty()) {
        lines.pop_back();
    }
    for (auto& line : lines) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    }
    return lines;
}

/// Pairs of places at which the two have the same line, ascending.
std::vector<std::pair<std::size_t, std::size_t>>
commonLines(const std::array<std::vector<std::string_view>, 2>& sides) {
    std::unordered_map<std::string_view, std::array<std::optional<std::size_t>, 2>> firstPlaces;
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t place = sides[side].size(); place-- > 0;) {
            firstPlaces[sides[side][place]][side] = place;
        }
    }
    // The search grows with the lines that differ, so it is spared those that only one file has.
    std::array<std::vector<std::size_t>, 2> numbers;
    std::array<std::vector<std::size_t>, 2> places;
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t place = 0; place < sides[side].size(); ++place) {
            if (const auto& found = firstPlaces[sides[side][place]]; found[0] && found[1]) {
                numbers[side].push_back(*found[0]);
                places[side].push_back(place);
            }
        }
    }
    auto common = commonSubsequence(numbers[0], numbers[1]);
    for (auto& [old, fresh] : common) {
        old = places[0][old];
        fresh = places[1][fresh];
    }
    return common;
}

/// Every line of both.
std::vector<DiffLine> merged(std::string_view before, std::string_view after) {
    const std::array sides{linesOf(before), linesOf(after)};
    auto common = commonLines(sides);
    common.emplace_back(sides[0].size(), sides[1].size());
    std::vector<DiffLine> lines;
    std::array<std::size_t, 2> next{};
    const auto take = [&](DiffLine::Kind kind, std::size_t side) {
        lines.push_back(
            {kind, std::string(sides[side][next[side]]), static_cast<std::int64_t>(next[side] + 1)});
        ++next[side];
    };
    for (const auto& [old, fresh] : common) {
        while (next[0] < old) {
            take(DiffLine::Removed, 0);
        }
        while (next[1] < fresh) {
            take(DiffLine::Added, 1);
        }
        if (fresh < sides[1].size()) {
            take(DiffLine::Same, 1);
            ++next[0];
        }
    }
    return lines;
}

void addFile(TrialDiff& diff, const std::string& heading, std::string_view before, std::string_view after) {
    auto lines = before == after ? std::vector<DiffLine>() : merged(before, after);
    std::vector<bool> shown(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].kind != DiffLine::Same) {
            ++(lines[i].kind == DiffLine::Added ? diff.added : diff.removed);
            for (auto near = i - std::min(i, contextLines); near <= i + contextLines && near < lines.size();
                 ++near) {
                shown[near] = true;
            }
        }
    }
    if (std::ranges::count(shown, true) == 0) {
        return;
    }
    ++diff.files;
    diff.lines.push_back({DiffLine::Heading, heading});
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (shown[i] && i > 0 && !shown[i - 1]) {
            diff.lines.push_back({DiffLine::Gap, fmt::format("line {}", lines[i].number)});
        }
        if (shown[i]) {
            diff.lines.push_back(std::move(lines[i]));
        }
    }
}

void addSources(TrialDiff& diff, const std::vector<SourceFile>& before,
                const std::vector<SourceFile>& after) {
    const auto onlyIn = [](const std::vector<SourceFile>& files, const std::vector<SourceFile>& others) {
        std::vector<const SourceFile*> only;
        for (const auto& file : files) {
            if (std::ranges::count(others, file.path, &SourceFile::path) == 0) {
                only.push_back(&file);
            }
        }
        return only;
    };
    const auto gone = onlyIn(before, after);
    // As from kernel_v1.cu to kernel_v2.cu.
    const bool renamed = gone.size() == 1 && onlyIn(after, before).size() == 1;
    for (const auto& file : after) {
        if (const auto old = std::ranges::find(before, file.path, &SourceFile::path); old != before.end()) {
            addFile(diff, file.path, old->content, file.content);
        } else if (renamed) {
            addFile(diff, fmt::format("{} (was {})", file.path, gone[0]->path), gone[0]->content,
                    file.content);
        } else {
            addFile(diff, file.path + " (new)", "", file.content);
        }
    }
    for (const SourceFile* file : renamed ? std::vector<const SourceFile*>() : gone) {
        addFile(diff, file->path + " (removed)", file->content, "");
    }
}

std::map<std::string, std::string> settingsOf(const Trial& trial) {
    std::map<std::string, std::string> settings{
        {"compiler flags", joined(trial.compilerFlags, " ")},
        {"commit", trial.commitText()},
        {"harness", joined({trial.harness.value_or(""), trial.harnessVersion.value_or("")}, " ")}};
    for (const auto& library : trial.libraries) {
        settings[library.name] = library.text;
    }
    for (const auto& detail : trial.details) {
        if (detail.name == "compiler" || detail.name == "driver") {
            settings[detail.name] = detail.text;
        }
    }
    return settings;
}

} // namespace

TrialDiff diffOf(const std::vector<SourceFile>& first, const std::vector<SourceFile>& second) {
    TrialDiff diff;
    addSources(diff, first, second);
    return diff;
}

TrialDiff diffAgainst(const SourceFile& first, const std::vector<SourceFile>& files) {
    const auto likeness = [&](const SourceFile& file) {
        const auto extension = [](const SourceFile& one) { return one.path.substr(one.path.rfind('.') + 1); };
        return std::tuple(commonLines({linesOf(first.content), linesOf(file.content)}).size(),
                          extension(file) == extension(first), extension(file) != "json");
    };
    return diffOf(std::vector{first}, std::vector{*std::ranges::max_element(files, {}, likeness)});
}

TrialDiff diffOf(const Trial& first, const Trial& second) {
    TrialDiff diff;
    const bool bothHaveSource = !first.sources.empty() && !second.sources.empty();
    if (bothHaveSource) {
        addSources(diff, first.sources, second.sources);
    }
    auto before = settingsOf(first);
    auto after = settingsOf(second);
    for (const auto& [name, text] : before) {
        after.try_emplace(name);
    }
    for (const auto& [name, text] : after) {
        if (before[name] != text) {
            const auto orNone = [](const std::string& value) {
                return value.empty() ? "(none recorded)" : value;
            };
            diff.settings.push_back(name);
            diff.lines.insert(diff.lines.end(), {{DiffLine::Heading, name},
                                                 {DiffLine::Removed, orNone(before[name])},
                                                 {DiffLine::Added, orNone(text)}});
        }
    }
    return diff;
}

} // namespace ks
