#include "models/library/transactions.h"

#include <sqlite3.h>

namespace ks {

WriteTransaction::WriteTransaction(SQLite::Database& database, const std::stop_token& stop)
    : database_(database) {
    const int usualTimeoutMs = database.execAndGet("PRAGMA busy_timeout").getInt();
    database.setBusyTimeout(100);
    int result = SQLITE_BUSY;
    for (int attempt = 0; attempt < 1200 && result == SQLITE_BUSY && !stop.stop_requested(); ++attempt) {
        result = database.tryExec("BEGIN IMMEDIATE");
    }
    database.setBusyTimeout(usualTimeoutMs);
    if (result == SQLITE_BUSY && stop.stop_requested()) {
        throw Cancelled();
    }
    if (result != SQLITE_OK) {
        throw SQLite::Exception(sqlite3_errstr(result), result);
    }
}

} // namespace ks
