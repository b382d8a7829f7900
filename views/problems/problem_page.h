#pragma once

#include "views/pages/sheet_page.h"

class QStackedWidget;

namespace ks {

class ProblemHeading;
class ProblemTabs;

/// One problem: that of the selected run, or one that was asked for by name.
class ProblemPage : public SheetPage {
    Q_OBJECT
public:
    explicit ProblemPage(const Workspace& workspace);

    /// Until another run is selected.
    void open(const std::string& problem);
    bool exportChart() override;
    std::optional<std::string> shownProblem() const override { return problem(); }

private:
    bool concerns(Selection::Change change) const override { return change.group || change.notebook; }
    void fill() override;
    void forget() override;
    void addButtons();
    /// Empty if there is none to show.
    std::string problem() const;
    /// The selected group, if it is of the problem.
    const Group* focus() const;
    /// The selection's, unless that is the sample and the problem is the library's own.
    SnapshotPtr snapshot() const;

    Workspace workspace_;
    std::optional<std::string> asked_;
    std::string shown_; ///< The problem, unless the library has changed since it was shown.

    QStackedWidget* body_;
    QLabel* empty_;
    ProblemHeading* heading_;
    ProblemTabs* tabs_;
    QPushButton* refresh_;
    QPushButton* code_;
    QPushButton* showGroup_;
};

} // namespace ks
