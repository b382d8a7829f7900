#pragma once

#include "models/base/problem.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <filesystem>

// Inside this folder failures travel as SQLite::Exception; Library turns them into problems.
namespace ks {

/// Undoes what an import or a load has set for itself.
inline constexpr const char* usualCache = "PRAGMA cache_size = -2000; PRAGMA shrink_memory";

/// Creates the schema in an empty file, or backs an older library up and upgrades it. Refuses any other file.
void prepareSchema(SQLite::Database& database);

/// Writes a whole copy, as of one moment.
Result<Done> copyLibrary(SQLite::Database& database, const std::filesystem::path& path);

/// Throws if SQLite finds the file's structure damaged.
void checkSoundness(SQLite::Database& database);

[[noreturn]] void throwDamagedLibrary(const std::string& cause);

Problem libraryProblem(const std::string& name, const SQLite::Exception& error);

} // namespace ks
