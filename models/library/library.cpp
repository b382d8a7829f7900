#include "models/library/library.h"

#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/library/code_store.h"
#include "models/library/connection.h"
#include "models/library/file_locks.h"
#include "models/library/importer.h"
#include "models/library/job_store.h"
#include "models/library/note_store.h"
#include "models/library/setting_store.h"
#include "models/library/tables.h"
#include "models/library/trial_store.h"

#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace ks {
namespace {

std::optional<std::filesystem::path> pathFromEnvironment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? std::optional<std::filesystem::path>(value) : std::nullopt;
}

/// SQLite gives the files beside a read-only library its permissions, and leaves them there. They would keep
/// it read-only for good.
void unlockSideFiles(const std::filesystem::path& library) {
    namespace fs = std::filesystem;
    std::error_code absent;
    const auto file = fs::canonical(library, absent);
    if (absent) {
        return;
    }
    for (const char* ending : {"-wal", "-shm"}) {
        const auto side = file.string() + ending;
        if (access(side.c_str(), W_OK) != 0 && access(file.c_str(), W_OK) == 0) {
            fs::permissions(side, fs::perms::owner_write, fs::perm_options::add, absent);
        }
    }
}

void setUpSqlite() {
    // Counting its memory would make all its threads share one lock.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    protectFileLocks();
}

} // namespace

struct Library::Parts {
    static constexpr int busyTimeoutMs = 10'000;

    explicit Parts(const std::string& name)
        : database(name, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX, busyTimeoutMs) {
    }

    Connection database;
    CatalogStore catalog{database};
    TrialStore trials{database};
    CodeStore code{database};
    JobStore jobs{database};
    NoteStore notes{database};
    SettingStore settings{database};
};

Library::Library(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(Library&& other) noexcept = default;
Library::~Library() = default;

std::filesystem::path Library::defaultPath() {
    const auto home = pathFromEnvironment("HOME").value_or(".");
    const auto data = pathFromEnvironment("XDG_DATA_HOME").value_or(home / ".local" / "share");
    return pathFromEnvironment("KERNELSCOPE_LIBRARY").value_or(data / "kernelscope" / "library.sqlite");
}

Result<Library> Library::connect(const std::string& name) {
    static std::once_flag once;
    std::call_once(once, setUpSqlite);
    try {
        auto parts = std::make_unique<Parts>(name);
        prepareSchema(parts->database);
        return Library(std::move(parts));
    } catch (const SQLite::Exception& error) {
        return libraryProblem(name, error);
    }
}

Result<Library> Library::open(const std::filesystem::path& path) {
    // An absolute path can't be mistaken for one of SQLite's special names.
    std::error_code error;
    const auto absolute = std::filesystem::absolute(path, error);
    if (!error) {
        std::filesystem::create_directories(absolute.parent_path(), error);
    }
    if (error) {
        return Problem{.file = path.string(),
                       .message = "cannot create the library's folder: " + error.message()};
    }
    unlockSideFiles(absolute);
    return connect(absolute.string());
}

Result<Library> Library::inMemory() {
    return connect(":memory:");
}

CatalogStore& Library::catalog() {
    return parts_->catalog;
}

const CatalogStore& Library::catalog() const {
    return parts_->catalog;
}

TrialStore& Library::trials() {
    return parts_->trials;
}

const TrialStore& Library::trials() const {
    return parts_->trials;
}

CodeStore& Library::code() {
    return parts_->code;
}

const CodeStore& Library::code() const {
    return parts_->code;
}

JobStore& Library::jobs() {
    return parts_->jobs;
}

const JobStore& Library::jobs() const {
    return parts_->jobs;
}

NoteStore& Library::notes() {
    return parts_->notes;
}

SettingStore& Library::settings() {
    return parts_->settings;
}

ImportReport Library::import(std::span<const Input> inputs, const Monitor& monitor) {
    ImportReport report;
    importMore(report, inputs, monitor);
    return report;
}

void Library::importMore(ImportReport& report, std::span<const Input> inputs, const Monitor& monitor) {
    try {
        importFiles(parts_->database, inputs, monitor, report);
    } catch (const SQLite::Exception& error) {
        report.problems.push_back(libraryProblem(parts_->database.getFilename(), error));
    }
    parts_->database.tryExec(usualCache);
}

Result<Notebook> Library::notebook() const {
    return parts_->database.reading([&] {
        Notebook notebook{loadTable<Note>(parts_->database, "TRUE ORDER BY created_at, rowid"),
                          loadTable<SavedSearch>(parts_->database, "TRUE ORDER BY name")};
        notebook.tables = loadTable<KnownTable>(parts_->database);
        notebook.gpus = loadTable<GpuPeaks>(parts_->database, "TRUE ORDER BY name");
        notebook.formulas = loadTable<OwnFormulas>(parts_->database, "TRUE ORDER BY operation");
        SQLite::Statement select(parts_->database, "SELECT name, value FROM settings");
        while (select.executeStep()) {
            if (const auto setting = enumNamed<Setting>(settingNames, select.getColumn(0).getText())) {
                notebook.settings[*setting] = select.getColumn(1).getString();
            }
        }
        return notebook;
    });
}

Result<std::int64_t> Library::revision() const {
    return parts_->database.guarded(
        [&] { return std::int64_t{parts_->database.execAndGet("PRAGMA data_version").getInt64()}; });
}

Result<Done> Library::backUp(const std::filesystem::path& path) const {
    std::error_code unknown;
    // A log that belongs to the old file would be replayed into the new one.
    if (isPartOfLibrary(path, parts_->database.getFilename()) ||
        std::filesystem::exists(path.string() + "-wal", unknown)) {
        return Problem{.file = path.string(),
                       .message = "this is a library that is in use. Choose another file"};
    }
    return copyLibrary(parts_->database, path);
}

bool isPartOfLibrary(const std::filesystem::path& path, const std::filesystem::path& library) {
    return std::ranges::any_of(std::array{"", "-wal", "-shm"}, [&](const char* ending) {
        std::error_code missing;
        return std::filesystem::equivalent(path, library.string() + ending, missing);
    });
}

} // namespace ks
