#pragma once

#include "models/library/schema.h"

#include <stop_token>

namespace ks {

/// Holds the write lock, and rolls back unless committed.
class WriteTransaction {
public:
    /// Waits for another writer, as long as a large import may take. Throws Cancelled on a stop.
    explicit WriteTransaction(SQLite::Database& database, const std::stop_token& stop = {});
    WriteTransaction(const WriteTransaction&) = delete;
    WriteTransaction& operator=(const WriteTransaction&) = delete;
    ~WriteTransaction() { database_.tryExec("ROLLBACK"); } // Fails harmlessly after a commit.

    void commit() { database_.exec("COMMIT"); }

private:
    SQLite::Database& database_;
};

/// Ends a library's action with a message for the user, and rolls it back.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What the stores share. Each template turns what `action` throws into a problem.
class Connection : public SQLite::Database {
public:
    using SQLite::Database::Database;

    /// Sends what a long transaction has written so far to the disk, so that its commit has little left to
    /// wait for.
    void flushLog();

    template <class Action>
    auto guarded(Action action) -> Result<decltype(action())> {
        try {
            return action();
        } catch (const SQLite::Exception& error) {
            return libraryProblem(getFilename(), error);
        } catch (const Refusal& refusal) {
            return Problem{.message = refusal.what()};
        }
    }

    /// All its queries see the library as of one moment.
    template <class Action>
    auto reading(Action action) -> Result<decltype(action())> {
        return guarded([&] {
            const SQLite::Transaction oneMoment(*this);
            return action();
        });
    }

    /// All its changes are made, or none.
    template <class Action>
    auto writing(Action action) -> Result<decltype(action())> {
        return guarded([&] {
            WriteTransaction transaction(*this);
            auto result = action();
            transaction.commit();
            return result;
        });
    }
};

} // namespace ks
