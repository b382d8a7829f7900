#pragma once

#include <span>

namespace SQLite {
class Database;
}

namespace ks {

struct Migration {
    const char* sql;
    /// Follows the SQL, for data that SQL can't convert.
    void (*convert)(SQLite::Database& database) = nullptr;
};

/// Step n takes a library from schema n to n + 1. A new library takes them all.
std::span<const Migration> migrations();

} // namespace ks
