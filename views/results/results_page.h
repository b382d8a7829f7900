#pragma once

#include "models/session/board_updater.h"
#include "models/session/folder_watcher.h"
#include "models/session/selection.h"
#include "views/pages/page.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace ks {

struct Assessment;
class TrialList;
class TrialSummary;
class TrialTabs;

/// "My results": the user's trials, and how the current one stands against #1. It works only while it is
/// seen.
class ResultsPage : public Page {
    Q_OBJECT
public:
    explicit ResultsPage(const Workspace& workspace);

    /// Shows its trial among its versions, or beside #1.
    void arrive(const Place& place) override;
    void exportTable() override;
    bool exportChart() override;
    std::optional<std::string> shownProblem() const override;
    std::vector<TrialId> shownTrials() const override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeListSide();
    QWidget* makeWelcome();
    void addTrialButtons();
    void refresh();
    void addMoreMenu(QPushButton* button);
    void followPick();
    void presentCurrent();
    void presentSummary();
    void showWatcher();
    void calibrate(double factor);

    Workspace workspace_;
    std::shared_ptr<const Assessment> current_;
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
    QAction* pin_ = nullptr;
    QAction* restore_ = nullptr;
};

} // namespace ks
