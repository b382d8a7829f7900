#pragma once

#include "models/catalog/records/problem_definition.h"
#include "models/library/schema.h"

// What each import said of a problem's definition. A later word updates an earlier one.
namespace ks {

/// As of just before that import, in the order of their names in lower case.
std::vector<ProblemOutline> loadOutlines(SQLite::Database& database,
                                         std::optional<std::int64_t> beforeImport);
/// By its name, in any letter case.
std::optional<ProblemDefinition> loadDefinition(SQLite::Database& database, const std::string& name);

/// One for each name.
std::vector<ProblemDefinition> mergedByName(const std::vector<ProblemDefinition>& definitions);
bool isNews(SQLite::Database& database, const ProblemDefinition& definition);
void storeDefinitions(SQLite::Database& database, const std::vector<ProblemDefinition>& definitions,
                      std::int64_t import);
void removeDefinitions(SQLite::Database& database, std::int64_t import);

} // namespace ks
