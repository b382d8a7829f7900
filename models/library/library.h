#pragma once

#include "models/base/byte_source.h"
#include "models/library/import_report.h"

namespace ks {

class CatalogStore;
class CodeStore;
class JobStore;
class NoteStore;
class SettingStore;
class TrialStore;
struct Notebook;

/// One SQLite file, with a store for each kind of data. An object is one connection, for one thread at a
/// time.
class Library {
public:
    /// Creates the file or upgrades it, if need be. A newer, damaged or foreign one is refused untouched.
    static Result<Library> open(const std::filesystem::path& path);
    static Result<Library> inMemory();
    /// KERNELSCOPE_LIBRARY, else a file in the user's data folder.
    static std::filesystem::path defaultPath();

    Library(Library&& other) noexcept;
    Library& operator=(Library&& other) noexcept;
    ~Library();

    CatalogStore& catalog();
    const CatalogStore& catalog() const;
    TrialStore& trials();
    const TrialStore& trials() const;
    CodeStore& code();
    const CodeStore& code() const;
    JobStore& jobs();
    const JobStore& jobs() const;
    NoteStore& notes();
    SettingStore& settings();
    /// The notes, saved searches and settings, as of one moment.
    Result<Notebook> notebook() const;

    /// Imports files and folders. Each file is taken whole or not at all.
    ImportReport import(std::span<const Input> inputs, const Monitor& monitor = {});
    /// Goes on with an import: the files join its batch, and their counts its report.
    void importMore(ImportReport& report, std::span<const Input> inputs, const Monitor& monitor = {});

    /// Changes whenever another connection commits.
    Result<std::int64_t> revision() const;
    /// A whole copy, which opens as a library.
    Result<Done> backUp(const std::filesystem::path& path) const;

private:
    struct Parts;

    explicit Library(std::unique_ptr<Parts> parts);
    static Result<Library> connect(const std::string& name);

    std::unique_ptr<Parts> parts_;
};

/// Whether writing to `path` would harm the library.
bool isPartOfLibrary(const std::filesystem::path& path, const std::filesystem::path& library);

} // namespace ks
