#pragma once

#include "models/catalog/problem_suites.h"

namespace ks {

/// The run that a row of an official ranking stands for.
struct OfficialRun {
    const OfficialRow* row = nullptr;
    bool listedOnly = false;
};

/// Joins each row to a known run with the same author and figures. For every other row it adds a record to
/// `records.runs`, so that the row ranks in its group. Such a record has no manifest: its digest is only a
/// name.
std::unordered_map<Digest, OfficialRun> addOfficialRuns(Records& records, const ProblemSuites& suites);

} // namespace ks
