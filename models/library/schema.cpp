#include "models/library/schema.h"

#include "models/base/atomic_file.h"
#include "models/library/connection.h"
#include "models/library/migrations.h"
#include "models/library/summaries.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <chrono>
#include <thread>

namespace ks {
namespace {

constexpr int applicationId = 0x4B534C42; // "KSLB"

struct Stamp {
    int application = 0;
    int version = 0;
    bool blank = false;
};

Stamp stampOf(SQLite::Database& database) {
    SQLite::Statement select(
        database,
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version");
    select.executeStep();
    const int application = select.getColumn(0).getInt();
    const int version = select.getColumn(1).getInt();
    return {application, version, application == 0 && version == 0 && select.getColumn(2).getInt() == 0};
}

/// With a write-ahead log, readers and the writer never wait for each other.
void enableWriteAheadLog(SQLite::Database& database) {
    // This pragma ignores the busy timeout, and two programs may create the library at once.
    for (int attempt = 0; attempt < 200 && database.tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY;
         ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

/// Throws unless the file is empty, or a library of this version or an earlier one.
int usableVersion(SQLite::Database& database) {
    const Stamp stamp = stampOf(database);
    if (stamp.blank) {
        return 0;
    }
    if (stamp.application != applicationId) {
        throw SQLite::Exception("it belongs to another program", SQLITE_NOTADB);
    }
    if (stamp.version > std::ssize(migrations())) {
        throw SQLite::Exception(fmt::format(
            "a newer Kernelscope wrote it (schema {}; this one reads {}). Upgrade, or choose another library",
            stamp.version, migrations().size()));
    }
    if (stamp.version <= 0) {
        throwDamagedLibrary("it has no schema number");
    }
    return stamp.version;
}

void backUpBeforeUpgrade(const std::string& file, int version) {
    auto name = fmt::format("{}.schema-{}.backup", file, version);
    std::error_code unknown;
    for (int number = 2; std::filesystem::exists(name, unknown); ++number) {
        name = fmt::format("{}.schema-{}.backup-{}", file, version, number);
    }
    // A second connection, as the upgrading one is inside its transaction.
    SQLite::Database reader(file, SQLite::OPEN_READONLY, 10'000);
    if (const auto copied = copyLibrary(reader, name); !copied) {
        throw SQLite::Exception(fmt::format("it must be backed up before it is upgraded, and {}: {}", name,
                                            copied.error().message));
    }
}

void upgrade(SQLite::Database& database) {
    WriteTransaction transaction(database);
    const int version = usableVersion(database); // Another program may have been quicker.
    if (version == std::ssize(migrations())) {
        return;
    }
    if (version > 0) {
        checkSoundness(database);
        backUpBeforeUpgrade(database.getFilename(), version);
    }
    for (const auto& step : migrations().subspan(static_cast<std::size_t>(version))) {
        database.exec(step.sql);
        if (step.convert != nullptr) {
            step.convert(database);
        }
    }
    rebuildSummaries(database);
    database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId,
                              migrations().size()));
    transaction.commit();
}

} // namespace

void prepareSchema(SQLite::Database& database) {
    const int version = usableVersion(database);
    if (version == 0) {
        database.exec("PRAGMA page_size = 16384"); // Manifests fill these better, and the log has fewer to
                                                   // look through.
    }
    enableWriteAheadLog(database);
    database.exec("PRAGMA synchronous = FULL");
    if (version < std::ssize(migrations())) {
        upgrade(database);
    }
}

Result<Done> copyLibrary(SQLite::Database& database, const std::filesystem::path& path) {
    return replaceAtomically(path, [&](const std::filesystem::path& draft) -> Result<Done> {
        try {
            execute(database, "VACUUM INTO ?", draft.string());
            return Done();
        } catch (const SQLite::Exception& error) {
            return Problem{.file = path.string(),
                           .message = fmt::format("the copy could not be made ({}), and nothing was changed",
                                                  error.what())};
        }
    });
}

void checkSoundness(SQLite::Database& database) {
    if (database.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
        throwDamagedLibrary("its pages are inconsistent");
    }
}

void throwDamagedLibrary(const std::string& cause) {
    throw SQLite::Exception(cause, SQLITE_CORRUPT);
}

Problem libraryProblem(const std::string& name, const SQLite::Exception& error) {
    const auto message = [&]() -> std::string {
        switch (error.getErrorCode()) {
        case SQLITE_NOTADB:
            return fmt::format(
                "this is not a Kernelscope library ({}), and it was left untouched. Choose another file",
                error.what());
        case SQLITE_CORRUPT:
            return fmt::format("the library is damaged ({}), and was left untouched. Restore a copy, or move "
                               "it away and import again",
                               error.what());
        case SQLITE_FULL:
        case SQLITE_IOERR:
            return fmt::format("the library could not be read or written ({}), and is as it was. Check the "
                               "disk's free space",
                               error.what());
        case SQLITE_BUSY:
            return "another program keeps the library locked. Try again when it has finished";
        case SQLITE_READONLY:
        case SQLITE_CANTOPEN:
            return fmt::format(
                "cannot use the library ({}). It must be a file, and both it and its folder writable",
                error.what());
        default:
            return fmt::format("cannot use the library: {}", error.what());
        }
    };
    return {.file = name, .message = message()};
}

} // namespace ks
