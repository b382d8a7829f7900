#include "models/search/group_name.h"

#include "models/base/text.h"
#include "models/search/query.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

Result<std::vector<const Group*>, std::string> findGroups(std::string_view name, const SearchScope& scope) {
    const auto digits = replaced(replaced(lowered(trimmed(name)), digestScheme, ""), "provisional:", "");
    std::vector<const Group*> groups;
    for (const auto& group : scope.snapshot.groups()) {
        if (digits.size() >= 6 && std::ranges::all_of(digits, isHexDigit) && group.hash.startsWith(digits)) {
            groups.push_back(&group);
        }
    }
    if (groups.empty()) {
        if (auto matches = search(name, scope)) {
            groups = std::move(matches->groups);
        }
    }
    if (groups.empty()) {
        return fmt::format("no group is named by {}. Give the start of its key, one of its runs, or a search",
                           excerpt(name));
    }
    return groups;
}

} // namespace ks
