#pragma once

#include "models/items/board_updater.h"
#include "models/items/folder_watcher.h"
#include "models/items/own_results.h"
#include "models/items/selection.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace ks {

class TrialList;
class TrialSummary;
class TrialTabs;

/// "My results": the user's trials, and how the current one stands against #1. It works only while it is
/// seen.
class ResultsPage : public QWidget {
    Q_OBJECT
public:
    struct Sources {
        Selection& selection;
        LibrarySession& library;
        OwnResults& results;
        FolderWatcher& watcher;
        BoardUpdater& boards;
        QLineEdit& filter; ///< Its words select the trials.
    };

    explicit ResultsPage(const Sources& sources);

    /// Beside #1, if it has a projection.
    void showTrial(TrialId id);
    void exportChart();
    /// Returns false unless the list has the keyboard.
    bool exportList();

signals:
    void filesWanted();
    /// The user wants to see the selected run in its group.
    void groupWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeListSide();
    QWidget* makeWelcome();
    void addTrialButtons();
    void refresh();
    void presentCurrent();
    void showWatcher();
    void followWatcher(const ImportReport& report);
    void calibrate(double factor);

    Sources sources_;
    AssessmentPtr current_;
    std::optional<std::string> stack_; ///< Chosen instead of the newest, where a problem has it.
    int savingCalibrations_ = 0;

    TrialList* list_;
    TrialSummary* summary_;
    TrialTabs* tabs_;
    QStackedWidget* body_;
    QLabel* welcome_;
    QLabel* watched_;
    QPushButton* watch_;
    QPushButton* refresh_;
    QPushButton* showGroup_;
    QPushButton* submit_;
};

} // namespace ks
