#pragma once

#include "models/library/catalog_store.h"
#include "models/library/library.h"
#include "models/notes/notebook.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

// Small fictional records. Their digests come from nlohmann's sorted dump, not from the code under test;
// for such plain values the two must agree.
namespace ks::test {

using Json = nlohmann::json;

Json operation(const std::string& name = "007_toy_gemm");
Json workload(const Json& operation, int rows = 64);
Json protocol(const std::string& version = "v2");
Json environment(const std::string& product = "Toy T100");
std::string digestOf(const Json& manifest);

struct Entry {
    std::string author = "Team Ant";
    std::int64_t latencyNs = 1000;
    std::optional<double> score;
    std::string operation = "007_toy_gemm";
    int rows = 64;
    std::string stack = "v2";
    std::string gpu = "Toy T100";
    std::string source = "toy-board";
    std::string date = "2026-03-01";
    Json spec = Json::object();    ///< Merged into the run's spec; null removes a field.
    Json columns = Json::object(); ///< Merged into its row of an export.

    Json implementation() const;
    Json bundle() const;
    Digest digest() const;
    std::string key() const;
    std::string id() const;
    /// Its page, as copied from a browser.
    std::string page(int rank) const;
};

std::vector<Json> exportRows(const std::vector<Entry>& entries, const std::string& date = "2026-04-01");
std::string jsonLines(const std::vector<Json>& rows);
std::string exportOf(const std::vector<Entry>& entries, const std::string& date = "2026-04-01");

/// A library in memory, with the report of its last import.
class Shelf {
public:
    Shelf();
    explicit Shelf(const std::vector<Entry>& entries);

    const ImportReport& add(const std::string& text) { return add(Input::text("input", text)); }
    const ImportReport& add(const Input& input);
    /// Every problem of the last import, as `line: message` lines.
    std::string problems() const;

    const SnapshotPtr& snapshot() const { return snapshot_; }
    std::size_t runCount() const { return snapshot_->runs().size(); }
    /// Throws if it isn't there.
    const Run& operator[](const Entry& entry) const;
    Library& library() { return library_; }

private:
    Library library_;
    ImportReport report_;
    SnapshotPtr snapshot_;
};

class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    std::string path(const std::string& name = "") const { return (path_ / name).string(); }
    std::string write(const std::string& name, const std::string& content) const;

private:
    std::filesystem::path path_;
};

std::string readFile(const std::filesystem::path& path);

/// A path under KERNELSCOPE_REAL_DATA; empty if that is not set.
std::string realData(const std::string& name = "");
std::string realExport();

} // namespace ks::test
