// What a chart says of a point under the pointer.
#pragma once

#include "views/charts/plot.h"

namespace ks {

class Assessor;
class Snapshot;

/// Empty if the snapshot lacks the run.
QString tipOfRun(const Snapshot& snapshot, const Digest& digest);

/// For a chart whose keys are runs and trials.
QString tipOfRunOrTrial(const Assessor& assessor, const PointKey& key);

} // namespace ks
