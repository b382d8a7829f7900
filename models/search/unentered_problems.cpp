#include "models/search/unentered_problems.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/search/keys.h"
#include "models/search/spellings.h"

#include <algorithm>
#include <set>

namespace ks {
namespace {

bool selects(const Term& term, const std::string& name, std::string_view family, const Snapshot& snapshot) {
    const SearchKey* key = findSearchKey(term.key);
    const std::string_view by = key != nullptr ? key->name : term.key;
    const auto fits = [&](const std::string& value) {
        return by == "level"    ? levelOf(snapshot, name) == levelCalled(value)
               : by == "family" ? family == value
                                : mentions(name, replaced(value, "-", "_")) || mentions(name, value) ||
                                      (by.empty() && family == value);
    };
    return (by.empty() || by == "op" || by == "level" || by == "family") &&
           std::ranges::any_of(term.values, fits) != term.negated;
}

} // namespace

std::vector<std::string> unenteredProblems(std::string_view query, const Snapshot& snapshot) {
    const auto terms = parseTerms(query);
    std::set<std::string_view> onlyOnPages;
    for (const Group& group : snapshot.groups()) {
        if (group.definition == nullptr) {
            onlyOnPages.insert(*group.operation);
        }
    }
    std::vector<std::string> names;
    const auto consider = [&](const std::string& name, std::string_view family) {
        if (terms && !onlyOnPages.contains(name) && std::ranges::all_of(*terms, [&](const Term& term) {
                return selects(term, name, family, snapshot);
            })) {
            names.push_back(name);
        }
    };
    for (const auto& [key, known] : snapshot.operations()) {
        if (known.groups.empty()) {
            consider(known.name, known.definitions.back()->family);
        }
    }
    for (const auto& outline : snapshot.records().outlines) {
        if (snapshot.operationNamed(outline.name) == nullptr) {
            consider(outline.name, "");
        }
    }
    std::ranges::sort(names);
    return names;
}

} // namespace ks
