#pragma once

#include "models/session/library_session.h"
#include "models/trials/trial_set.h"

#include <QDialog>

#include <deque>
#include <set>

namespace ks {

/// Asks what imported files have left open, in one dialog at a time.
class ImportQuestions : public QObject {
    Q_OBJECT
public:
    ImportQuestions(LibrarySession& library, QWidget* window);

    /// Once for each heading. A watched folder doesn't ask again about one that was skipped.
    void askAboutTables(const ImportReport& report);
    /// Once for all its new trials of one problem.
    void askAboutTrials(const ImportReport& report);

private:
    void askNext();
    QDialog* askAboutTable();
    QDialog* askAboutTrial();

    LibrarySession& library_;
    QWidget* window_;
    std::vector<TableQuestion> tables_;
    std::set<std::string> skipped_;
    std::deque<TrialId> trials_;
    bool asking_ = false;
};

} // namespace ks
