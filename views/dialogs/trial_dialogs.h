#pragma once

#include "models/analysis/assessment.h"
#include "models/items/library_session.h"

#include <QWidget>

namespace ks {

/// Its name and note.
void editTrial(QWidget* parent, LibrarySession& library, const Trial& trial);
/// Asks first.
void removeTrials(QWidget* parent, LibrarySession& library, const std::vector<TrialPtr>& trials);
void exportSubmission(QWidget* parent, LibrarySession& library, const AssessmentPtr& assessment);
void chooseWatchedFolder(QWidget* parent, LibrarySession& library);

} // namespace ks
