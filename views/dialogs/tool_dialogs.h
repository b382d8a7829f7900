#pragma once

#include "models/session/library_session.h"
#include "models/trials/trial_set.h"

#include <QDialog>

// What is asked about the trials of other tools' files.
namespace ks {

struct Launch;
struct SuiteLink;

/// Whether its file left open its GPU, its level or which of several problems it is of.
bool lacksFacts(const ListedTrial& trial, const SuiteLink& link);
/// For all those trials at once, going by the first. Nothing is kept until the user confirms it.
QDialog* askForFacts(QWidget* parent, LibrarySession& library, const std::vector<ListedTrialPtr>& trials);
/// Those of the user's trials, the last used first.
QStringList knownGpus(const TrialSet& trials);

void attachLaunch(QWidget* parent, LibrarySession& library, const Launch& launch);

} // namespace ks
