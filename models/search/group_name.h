#pragma once

#include "models/search/filter.h"

namespace ks {

/// The groups that people mean by the start of a comparison key, by the name of a run or by a query. There is
/// at least one, or else a message.
Result<std::vector<const Group*>, std::string> findGroups(std::string_view name, const SearchScope& scope);

} // namespace ks
