#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ks {

/// What the columns of a user's own table mean. They go by their headings, in any letter case.
struct TableLayout {
    std::vector<std::string> axes; ///< These tell the cases apart.
    /// Each makes a trial. If there are none, every other column of times or throughputs does.
    std::vector<std::string> values;
    std::optional<std::string> unit; ///< Of the values whose headings have none.

    friend bool operator==(const TableLayout&, const TableLayout&) = default;
};

/// What the user has said of all tables with one heading.
struct KnownTable {
    std::string heading; ///< Its cells in lower case, with a tab between them.
    TableLayout layout;  ///< Without axes, such tables are passed over in folders.
    std::optional<std::string> gpu;
    std::optional<std::string> operation;

    friend bool operator==(const KnownTable&, const KnownTable&) = default;
};

} // namespace ks
