#include "models/search/query.h"

#include "models/base/text.h"
#include "models/search/keys.h"
#include "models/search/run_filters.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ks {
namespace {

struct Condition {
    bool negated = false;
    std::vector<Filter> alternatives;

    /// Empty when it depends on the run.
    std::optional<bool> verdictOn(const Group& group) const {
        if (std::ranges::any_of(alternatives,
                                [&](const Filter& one) { return one.ofGroup && one.ofGroup(group); })) {
            return !negated;
        }
        const bool open =
            std::ranges::any_of(alternatives, [](const Filter& one) { return one.ofRun != nullptr; });
        return open ? std::nullopt : std::optional(negated);
    }

    bool admits(const Run& run) const {
        return std::ranges::any_of(alternatives,
                                   [&](const Filter& one) { return one.ofRun && one.ofRun(run); }) != negated;
    }
};

/// Letters added, dropped or changed.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t least =
                std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
            diagonal = std::exchange(row[i], least);
        }
    }
    return row.back();
}

std::string nearestKey(std::string_view unknown, const std::set<std::string>& axes) {
    std::vector<std::string_view> names;
    for (const auto& key : searchKeys()) {
        names.insert(names.end(), {key.name, key.alias});
    }
    std::erase(names, "");
    names.insert(names.end(), axes.begin(), axes.end());
    unknown = unknown.substr(0, 64);
    const auto distance = [&](std::string_view name) {
        // Letters in the wrong order, or the start of a name, are nearer than their edits say.
        const bool near = std::ranges::is_permutation(name, unknown) || name.starts_with(unknown);
        return std::pair(near ? 1 : editDistance(unknown, name), !near);
    };
    return std::string(std::ranges::min(names, {}, distance));
}

/// In a shape, commas are no alternatives.
std::vector<std::string> alternativesOf(const Term& term) {
    const bool isShape = (term.key.empty() || term.key == "shape") &&
                         std::ranges::all_of(term.values, [](const std::string& value) {
                             return std::ranges::all_of(value, isDigit);
                         });
    return isShape ? std::vector{joined(term.values, ",")} : term.values;
}

Result<Condition, std::string> conditionOf(const Term& term, const SearchScope& scope) {
    const SearchKey* key = findSearchKey(term.key);
    if (key == nullptr && !term.key.empty()) {
        if (const auto axes = axisNames(scope.snapshot); !axes.contains(term.key)) {
            return fmt::format("{} is neither a key nor an axis in this library. The nearest is {}",
                               excerpt(term.key), nearestKey(term.key, axes));
        }
    }
    if (key != nullptr && !key->ordered && term.relation != Relation::Equal) {
        return fmt::format("{0} is no number; write {0}:value", term.key);
    }
    if (term.relation != Relation::Equal && term.values.size() > 1) {
        return std::string("a range takes one value. Write numbers without commas, as in 4096 or 0.9");
    }
    Condition condition{term.negated};
    for (const auto& value : alternativesOf(term)) {
        const Ask ask{value, term.relation, scope};
        auto filter = term.key.empty() ? byWord(ask)
                      : key != nullptr ? key->make(ask)
                                       : byAxis(term.key, ask);
        if (!filter) {
            return fmt::format("{} takes {}, not {}", term.key, filter.error(), excerpt(value));
        }
        condition.alternatives.push_back(std::move(*filter));
    }
    return condition;
}

/// What a group points to lies scattered, and waiting for it would take most of a search's time.
void prefetch(std::span<const Group> ahead) {
    if (ahead.size() <= 8) {
        return;
    }
    __builtin_prefetch(static_cast<const void*>(ahead[8].runs.data()));
    for (const Run* run : ahead[3].runs) {
        __builtin_prefetch(static_cast<const void*>(&run->implementation));
    }
}

Matches select(const Snapshot& snapshot, std::span<const Condition> conditions) {
    Matches matches{.selected = std::vector<bool>(snapshot.runs().size()), .filtered = !conditions.empty()};
    std::vector<const Condition*> open;
    for (auto rest = snapshot.groups(); !rest.empty(); rest = rest.subspan(1)) {
        const Group& group = rest.front();
        if (!conditions.empty()) {
            prefetch(rest);
        }
        open.clear();
        const bool possible = std::ranges::all_of(conditions, [&](const Condition& condition) {
            const auto verdict = condition.verdictOn(group);
            if (!verdict) {
                open.push_back(&condition);
            }
            return verdict.value_or(true);
        });
        if (!possible) {
            continue;
        }
        const auto earlier = matches.runs.size();
        for (const Run* run : group.runs) {
            if (std::ranges::all_of(open,
                                    [&](const Condition* condition) { return condition->admits(*run); })) {
                matches.runs.push_back(run);
                matches.selected[snapshot.indexOf(*run)] = true;
            }
        }
        if (matches.runs.size() > earlier) {
            matches.groups.push_back(&group);
        }
    }
    return matches;
}

/// A group's label, pasted whole, is no list of terms.
std::optional<Condition> labelCondition(std::string_view query, const Snapshot& snapshot) {
    if (!contains(query, dotSeparator)) {
        return std::nullopt;
    }
    auto label = trimmed(query);
    if (label.starts_with('"') && label.ends_with('"')) {
        label = label.substr(1, label.size() - 2);
    }
    for (const auto& group : snapshot.groups()) {
        if (label.starts_with(group.title.view()) && label == group.label()) {
            return Condition{
                .alternatives = {Filter{[&group](const Group& other) { return &other == &group; }}}};
        }
    }
    return std::nullopt;
}

Result<std::vector<Condition>, QueryError> conditionsOf(std::string_view query, const SearchScope& scope) {
    if (auto label = labelCondition(query, scope.snapshot)) {
        return std::vector{std::move(*label)};
    }
    const auto terms = parseTerms(query);
    if (!terms) {
        return terms.error();
    }
    std::vector<Condition> conditions;
    for (const auto& term : *terms) {
        auto condition = conditionOf(term, scope);
        if (!condition) {
            return QueryError{term.begin, term.end, condition.error()};
        }
        conditions.push_back(std::move(*condition));
    }
    return conditions;
}

} // namespace

Result<Matches, QueryError> search(std::string_view query, const SearchScope& scope) {
    const auto conditions = conditionsOf(query, scope);
    if (!conditions) {
        return conditions.error();
    }
    Matches matches = select(scope.snapshot, *conditions);
    matches.query = query;
    return matches;
}

std::vector<Note> selectedNotes(const Matches& matches, const SearchScope& scope) {
    auto notes = scope.notebook.notes;
    std::erase_if(notes, [&](const Note& note) {
        const Run* run = scope.snapshot.find(note.run);
        return matches.filtered && (run == nullptr || !matches.selected[scope.snapshot.indexOf(*run)]);
    });
    return notes;
}

std::vector<LibraryChange> selectedChanges(const Snapshot& before, const Matches& matches,
                                           const SearchScope& scope, RankBy basis) {
    auto changes = changesSince(before, matches.groups, findMe(scope.snapshot, scope.notebook), basis);
    const auto isSelected = [&](const Run* run) {
        return run != nullptr && matches.selected[scope.snapshot.indexOf(*run)];
    };
    std::erase_if(changes, [&](const LibraryChange& change) {
        return !isSelected(change.run) && !isSelected(change.displaced);
    });
    return changes;
}

} // namespace ks
