#pragma once

#include "models/library/library.h"
#include "models/library/schema.h"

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

template <class Action>
auto Library::guarded(Action action) const -> Result<decltype(action())> {
    try {
        return action();
    } catch (const SQLite::Exception& error) {
        return libraryProblem(name_, error);
    } catch (const Refusal& refusal) {
        return Problem{.message = refusal.what()};
    }
}

template <class Action>
auto Library::reading(Action action) const -> Result<decltype(action())> {
    return guarded([&] {
        const SQLite::Transaction oneMoment(*database_);
        return action();
    });
}

template <class Action>
auto Library::writing(Action action) -> Result<decltype(action())> {
    return guarded([&] {
        WriteTransaction transaction(*database_);
        auto result = action();
        transaction.commit();
        return result;
    });
}

} // namespace ks
