#pragma once

#include "models/catalog/snapshot.h"
#include "models/trials/parameters.h"

// Finding a case of one of the catalog's sources among what is published. Their own files name cases
// otherwise than the catalog does.
namespace ks {

struct TrialHead;

/// A case's parameters with the operation's names for its axes: the starter kit gives only a uuid, and each
/// of Liger's scripts has letters of its own. Where they can't be told, they stay as they are.
Parameters inCatalogTerms(const TrialHead& trial, const Parameters& stated, const KnownOperation& operation);

/// Whether a group of those axes ran the case in the same way: for Liger, in its pass and data type.
bool ranAlike(const TrialHead& trial, const Parameters& stated, const Group& group);

/// Each of KernelBench's problems is an operation of its own. Null for any other case, or without its level.
const KnownOperation* kernelBenchProblem(const TrialHead& trial, const Parameters& stated,
                                         const Snapshot& snapshot);

} // namespace ks
