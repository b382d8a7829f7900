#include "models/library/connection.h"

#include "models/base/byte_source.h"

#include <sqlite3.h>

namespace ks {

WriteTransaction::WriteTransaction(SQLite::Database& database, const std::stop_token& stop)
    : database_(database) {
    const int usualTimeoutMs = database.execAndGet("PRAGMA busy_timeout").getInt();
    database.setBusyTimeout(100);
    int result = SQLITE_BUSY;
    for (int attempt = 0; attempt < 1200 && result == SQLITE_BUSY && (attempt == 0 || !stop.stop_requested());
         ++attempt) {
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

void Connection::flushLog() {
    sqlite3_file* log = nullptr;
    sqlite3_file_control(getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log));
    // A library in memory has none. A failure is reported only once, so the commit wouldn't learn of it.
    const int result = log != nullptr && log->pMethods != nullptr
                           ? log->pMethods->xSync(log, SQLITE_SYNC_NORMAL)
                           : SQLITE_OK;
    if (result != SQLITE_OK) {
        throw SQLite::Exception(sqlite3_errstr(SQLITE_IOERR), SQLITE_IOERR);
    }
}

} // namespace ks
