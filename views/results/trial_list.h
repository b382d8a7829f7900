#pragma once

#include "models/items/own_results.h"
#include "models/items/sheet_model.h"

#include <QLineEdit>
#include <QListView>

namespace ks {

/// The user's trials, the last added first, as far as a field's words select them.
class TrialList : public QWidget {
    Q_OBJECT
public:
    TrialList(OwnResults& results, QLineEdit& filter);

    QListView& view() const { return *list_; }
    /// Reads the trials again. What was selected stays so; if none is left, its neighbour is.
    void refill();
    /// Lifts the filter, if that hides it.
    void select(TrialId id);
    TrialPtr current() const;
    std::vector<TrialPtr> selected() const;
    void exportRows();

signals:
    /// By the user.
    void picked();

private:
    const TrialPtr& trialAt(int row) const { return shown_.at(model_->itemAt(row)); }
    QModelIndex indexOf(TrialId id) const;

    OwnResults& results_;
    std::vector<TrialPtr> shown_;
    SheetModel* model_;
    QLineEdit* filter_;
    QListView* list_;
    bool adjusting_ = false; ///< The change is ours, not the user's.
};

} // namespace ks
