#pragma once

#include "models/session/library_session.h"
#include "models/session/selection.h"
#include "views/results/comparison_request.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace ks {

class CasesPane;
class ComparisonPane;
class LimitsPane;
class LineupPane;
class ProfilePane;
class TrialPane;
class VersionsPane;
struct Assessment;
struct TrialProgress;

/// A trial in detail. Only the pane in view holds anything.
class TrialTabs : public QWidget {
    Q_OBJECT
public:
    enum Tab { StandingTab, CasesTab, ProgressTab, CompareTab, FactsTab, LimitsTab, ProfileTab };

    TrialTabs(Selection& selection, LibrarySession& library);

    void present(std::shared_ptr<const Assessment> assessment, bool hasOtherVersions);
    /// Lets go of the snapshot, until the next present().
    void release();
    Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
    void exportChart();

    // These hold from the next present() on.
    /// With none, a profile shows its counters, a problem of several versions their story, and any other how
    /// it stands.
    void choose(std::optional<Tab> tab) { chosenTab_ = tab; }
    void compare(const ComparisonRequest& request);
    void compareProfiles(const ComparisonRequest& request);
    /// With none, the trials side by side are the current one and those before it.
    void lineUp(std::vector<TrialId> ids);

signals:
    void trialPicked(ks::TrialId id);
    void tabChanged();

private:
    void fill();
    void fillWithVersions();
    void turnTo(TrialPane* next);
    TrialPane& pane() const;

    LibrarySession& library_;
    std::shared_ptr<const Assessment> assessment_;
    std::optional<Tab> chosenTab_;
    std::vector<TrialId> linedUp_;
    std::shared_ptr<const TrialProgress> progress_;
    LatestJob retracing_;

    QTabBar* tabs_;
    QToolButton* sideBySide_;
    QToolButton* exportChart_;
    QStackedWidget* panes_;
    CasesPane* cases_;
    VersionsPane* versions_;
    ComparisonPane* comparison_;
    LineupPane* lineup_;
    ProfilePane* profile_;
    LimitsPane* limits_;
};

} // namespace ks
