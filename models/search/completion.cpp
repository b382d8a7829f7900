#include "models/search/completion.h"

#include "models/base/text.h"
#include "models/search/keys.h"

#include <algorithm>
#include <map>

namespace ks {
namespace {

constexpr std::size_t maxSuggestions = 50;

/// The place after the last of `separators` that is outside quotation marks.
std::size_t afterLast(std::string_view text, std::string_view separators) {
    std::size_t place = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        quoted = quoted != (text[i] == '"');
        place = !quoted && contains(separators, text.substr(i, 1)) ? i + 1 : place;
    }
    return place;
}

std::vector<Suggestion> suggestKeys(const std::string& typed, const Snapshot& snapshot) {
    std::vector<Suggestion> suggestions;
    for (const auto& key : searchKeys()) {
        if (key.name.starts_with(typed) || key.alias.starts_with(typed)) {
            // What follows a number's key is the user's to choose.
            suggestions.push_back({std::string(key.name.starts_with(typed) ? key.name : key.alias) +
                                       (key.ordered && key.choices.empty() ? "" : ":"),
                                   std::string(key.help)});
        }
    }
    for (const auto& axis : typed.size() > 1 ? axisNames(snapshot) : std::set<std::string>()) {
        if (axis.starts_with(typed)) {
            suggestions.push_back({axis + '=', "an axis"});
        }
    }
    return suggestions;
}

std::map<std::string, std::int64_t> countValues(const SearchKey& key, const Snapshot& snapshot) {
    std::map<std::string, std::int64_t> counts;
    for (const auto& group : snapshot.groups()) {
        for (auto& value : key.ofGroup != nullptr ? key.ofGroup(group) : Values()) {
            counts[std::move(value)] += std::ssize(group.runs);
        }
    }
    for (const auto& run : snapshot.runs()) {
        for (auto& value : key.ofRun != nullptr ? key.ofRun(run) : Values()) {
            ++counts[std::move(value)];
        }
    }
    return counts;
}

std::vector<Suggestion> suggestValues(const SearchKey& key, const std::string& typed,
                                      const Snapshot& snapshot) {
    std::vector<Suggestion> suggestions;
    for (const auto choice : split(key.choices, " ")) {
        if (!choice.empty() && choice.starts_with(typed)) {
            suggestions.push_back({std::string(choice)});
        }
    }
    // Those that start so come first, and the commonest among them.
    std::vector<std::tuple<bool, std::int64_t, std::string>> order;
    for (const auto& [value, count] : countValues(key, snapshot)) {
        const auto place = lowered(value).find(typed);
        if (place != std::string::npos && !contains(value, "\"") && printable(value) == value) {
            order.emplace_back(place > 0, -count, value);
        }
    }
    std::ranges::sort(order);
    for (const auto& [inside, count, value] : order) {
        suggestions.push_back({quotedValue(value), counted(-count, "run")});
    }
    return suggestions;
}

} // namespace

Completion complete(std::string_view start, const Snapshot& snapshot) {
    Completion completion{afterLast(start, " ")};
    completion.begin += start.substr(completion.begin).starts_with('-') ? 1U : 0U;
    const auto term = start.substr(completion.begin);
    const auto sign = term.find_first_of(":=<>");
    if (sign == std::string_view::npos) {
        completion.suggestions = suggestKeys(lowered(term), snapshot);
    } else if (const auto* key = findSearchKey(lowered(term.substr(0, sign)))) {
        const auto values = std::min(term.find_first_not_of(":=<>", sign), term.size());
        completion.begin += values + afterLast(term.substr(values), ",");
        completion.suggestions =
            suggestValues(*key, replaced(lowered(start.substr(completion.begin)), "\"", ""), snapshot);
    }
    completion.suggestions.resize(std::min(completion.suggestions.size(), maxSuggestions));
    return completion;
}

} // namespace ks
