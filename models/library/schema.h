#pragma once

#include "models/records/problem.h"

#include <SQLiteCpp/SQLiteCpp.h>

// Inside this folder failures travel as SQLite::Exception; Library turns them into problems.
namespace ks {

/// Creates the schema in an empty file, and refuses any file that isn't a library of this version.
void prepareSchema(SQLite::Database& database);

/// Throws if SQLite finds the file's structure damaged.
void checkSoundness(SQLite::Database& database);

[[noreturn]] void throwDamagedLibrary(const std::string& cause);

Problem libraryProblem(const std::string& name, const SQLite::Exception& error);

} // namespace ks
