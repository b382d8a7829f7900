#pragma once

#include "models/search/group_filters.h"

namespace ks {

/// A key of the query language, other than an axis.
struct SearchKey {
    std::string_view name;
    std::string_view alias;
    std::string_view help;
    MadeFilter (*make)(const Ask&) = nullptr;
    bool ordered = false; ///< It takes `<` and the like.

    // What completion offers.
    std::string_view choices; ///< Separated by spaces.
    Values (*ofGroup)(const Group&) = nullptr;
    Values (*ofRun)(const Run&) = nullptr;
};

std::span<const SearchKey> searchKeys();
/// Null if there is none of that name.
const SearchKey* findSearchKey(std::string_view name);

} // namespace ks
