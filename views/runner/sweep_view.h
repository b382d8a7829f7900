#pragma once

#include "runner/queue/heatmap_model.h"
#include "runner/queue/job_queue.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace ks {
class Selection;
class SheetView;
class TableView;
} // namespace ks

namespace ks::runner {

/// One of the library's sweeps: its best variant, a heatmap, and the choice for each case.
class SweepView : public QWidget {
    Q_OBJECT

public:
    SweepView(JobQueue& queue, LibrarySession& library, Selection& selection);

    /// Lists the library's sweeps again, and shows that one, or else the one that it showed.
    void reload(std::optional<SweepId> wanted = {});
    bool isEmpty() const { return listed_.empty(); }

signals:
    void listed();
    void trialWanted(ks::TrialId trial);

private:
    QLayout* makeHeading();
    QWidget* makeTabs();
    SweepId current() const;
    void load();
    void fill();
    void open(std::optional<std::size_t> variant);

    JobQueue& queue_;
    LibrarySession& library_;
    std::vector<SweepId> listed_;
    SweepChoicePtr choice_; ///< Null if there is none.
    bool loading_ = false;
    bool stale_ = false; ///< It has changed since the loading began.

    QComboBox* sweeps_;
    QLabel* answer_;
    QComboBox* item_;
    HeatmapModel* heat_;
    TableView* heatmap_;
    SheetView* variants_;
    SheetView* choices_;
    QPushButton* cancel_;
    QPushButton* resume_;
    QPushButton* remove_;
};

} // namespace ks::runner
