#pragma once

#include "models/base/input.h"

#include <algorithm>

namespace ks {

/// A table of no known tool, whose columns the user has yet to explain.
struct TableQuestion {
    Input input; ///< To be read again with the answer. It may be the archive that holds the table.
    std::string file;
    std::vector<std::string> heading;
    std::vector<std::vector<std::string>> firstRows;
    KnownTable guess;
};

/// What reading has found of such tables.
struct TableNews {
    std::vector<TableQuestion> questions;
    std::vector<KnownTable> explained; ///< By the input's own layout, which is worth remembering.

    void absorb(TableNews other) {
        std::ranges::move(other.questions, std::back_inserter(questions));
        std::ranges::move(other.explained, std::back_inserter(explained));
    }
};

} // namespace ks
