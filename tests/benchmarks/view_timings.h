#pragma once

#include "models/catalog/snapshot.h"

// Our tables and charts, each in turn with what Qt offers for the same job.
namespace ks::benchmark {

void timeTables(const SnapshotPtr& snapshot);
void timeCharts();

} // namespace ks::benchmark
