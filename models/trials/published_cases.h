#pragma once

#include "models/catalog/snapshot.h"
#include "models/trials/parameters.h"

// Finding a case of one of the catalog's sources among what is published. Their own files name cases
// otherwise than the catalog does.
namespace ks {

struct SuiteLink;
struct TrialHead;

/// The operation that has a case's published runs. Each of KernelBench's problems is one of its own.
const KnownOperation* operationOfCase(const TrialHead& trial, const Parameters& stated, const SuiteLink& link,
                                      const Snapshot& snapshot);

/// The starter kit gives only a uuid, for which this gives the axes. Any other parameters stay as they are.
Parameters withAxes(const TrialHead& trial, const Parameters& stated, const KnownOperation& operation);

/// Whether a group of that operation, and of one case, is of this case. Each of Liger's scripts has letters
/// of its own for the axes, and its pass and data type count too.
bool isGroupOfCase(const TrialHead& trial, const Parameters& stated, const Group& group);

} // namespace ks
