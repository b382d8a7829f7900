#pragma once

#include "models/catalog/snapshot.h"

namespace ks {

struct Suggestion {
    std::string text; ///< As it is to be typed.
    std::string hint;
};

/// What could stand in place of the bytes from `begin` to the cursor.
struct Completion {
    std::size_t begin = 0;
    std::vector<Suggestion> suggestions;
};

/// Keys and axes for a word that is begun, and the library's own values after a key. `start` is the query up
/// to the cursor.
Completion complete(std::string_view start, const Snapshot& snapshot);

} // namespace ks
