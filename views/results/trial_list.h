#pragma once

#include "models/items/sheet_model.h"
#include "models/trials/trial_id.h"
#include "views/common/long_list.h"

#include <QLineEdit>
#include <QPushButton>

namespace ks {

class LibrarySession;
class StoryList;
struct ListedTrial;

/// The user's trials, by problem and GPU and the latest first, as far as a field's words select them.
class TrialList : public QWidget {
    Q_OBJECT
public:
    TrialList(LibrarySession& library, QLineEdit& filter);

    LongList& view() const { return *list_; }
    /// Reads the trials again, on a worker. What was selected stays so; if none is left, its neighbour is.
    void refill();
    /// Empties the list until the next refill(), and so lets go of the snapshot.
    void release();
    /// Lifts the filter, if that hides it.
    void select(TrialId id);

    const ListedTrial* current() const;
    bool currentHasOtherVersions() const;
    int selectedCount() const;
    /// The last added first.
    std::vector<TrialId> selected() const;
    void exportRows();

signals:
    /// By the user.
    void picked();
    /// Its latest version will be the current row.
    void storyPicked();
    /// The rows or the current one may be others, and not by the user's pick.
    void changed();

private:
    struct Rows;

    /// What outlives the rows.
    struct Marks {
        std::optional<TrialId> current;
        int currentRow = 0;
        std::vector<TrialId> selected;
    };

    /// Someone who was looking at the last trial wants the next. Anyone else is offered it.
    void noticeNewTrials();
    Marks marks() const;
    void restore(const Marks& marks);
    std::optional<int> rowOf(TrialId id) const;

    LibrarySession& library_;
    std::shared_ptr<const Rows> shown_;
    bool showsAll_ = false;
    TrialId newestSeen_ = 0;
    std::optional<Marks> awaited_; ///< For the next rows, instead of those that the list has.
    SheetModel* model_;
    QLineEdit* filter_;
    StoryList* stories_;
    QPushButton* showNew_;
    LongList* list_;
    LatestJob filling_;
    bool adjusting_ = false; ///< The change is ours, not the user's.
};

} // namespace ks
