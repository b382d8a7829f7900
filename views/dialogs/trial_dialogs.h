#pragma once

#include "models/session/library_session.h"

#include <QWidget>

namespace ks {

struct Assessment;

/// Its name, commit and note.
void editTrial(QWidget* parent, LibrarySession& library, const Trial& trial);
void linkTrial(QWidget* parent, LibrarySession& library, const Assessment& assessment);
/// Asks first.
void removeTrials(QWidget* parent, LibrarySession& library, const std::vector<TrialId>& ids);
void exportSubmission(QWidget* parent, LibrarySession& library,
                      const std::shared_ptr<const Assessment>& assessment);
void chooseWatchedFolder(QWidget* parent, LibrarySession& library);

} // namespace ks
