#pragma once

#include "models/catalog/snapshot.h"

class QWidget;

namespace ks {

/// Opens a dialog that prepares a report on a run, to copy or to open on KernelIndex's tracker.
void reportIssue(QWidget* parent, const SnapshotPtr& snapshot, const Run& run);

} // namespace ks
