#include "views/results/trial_list.h"

#include "models/catalog/names.h"
#include "models/reports/sheets/trial_sheets.h"
#include "models/session/library_session.h"
#include "models/session/qt_text.h"
#include "views/common/list_row.h"
#include "views/common/table_export.h"
#include "views/common/widgets.h"
#include "views/results/story_list.h"

#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include <ranges>

namespace ks {
namespace {

class TrialDelegate : public QStyledItemDelegate {
public:
    explicit TrialDelegate(SheetModel* model) : QStyledItemDelegate(model), model_(*model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const auto text = [&](const char* name) {
            const SheetColumn& column = *model_.shownSheet().find(name);
            const auto item = model_.itemAt(index.row());
            return column.value(item).index() == 0 ? QString() : shown(column.shown(item));
        };
        const Colors& colors = Theme::colors();
        const QFont small = Theme::font(0.9);
        ListRow row(*painter, option);
        row.write(text("geomeanNs"), Qt::AlignRight, Theme::font(), colors.text);
        row.writeFirstFitting({text("name")}, Theme::font(1, QFont::Medium), colors.text);
        row.nextLine();
        row.write(text("implausible") == "yes" ? tr("implausible")
                  : text("pinned") == "yes"    ? tr("pinned")
                                               : "",
                  Qt::AlignRight, small, text("implausible") == "yes" ? colors.bad : colors.accent);
        row.write(text("place"), Qt::AlignLeft, small, colors.muted);
        row.nextLine();
        const auto score = text("solScore");
        const auto verdict = text("verdict").section(',', 0, 0);
        row.write(score.isEmpty() ? verdict : "SOL " + score, Qt::AlignRight, small,
                  verdict == "failed" ? colors.bad : colors.muted);
        row.write(toQt(joined({tr("No. %1").arg(text("id")).toStdString(), text("observedAt").toStdString(),
                               text("gpu").toStdString()})),
                  Qt::AlignLeft, small, colors.muted);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return ListRow::sizeOf(option, 3);
    }

private:
    const SheetModel& model_;
};

} // namespace

/// All that the two lists show. A worker makes it.
struct TrialList::Rows {
    struct Row {
        ListedTrialPtr trial;
        std::size_t version = 0;
        std::size_t versions = 0;
    };

    std::vector<StoryEntry> stories;
    int currentStory = 0;
    std::vector<Row> rows;
    std::vector<std::pair<TrialId, int>> rowsById;

    Rows() = default;
    /// Of the story that has the first of `wanted` that is listed, or else of the latest.
    Rows(const Assessor& assessor, std::string_view words, bool showsAll, std::span<const TrialId> wanted) {
        std::vector<std::vector<Row>> matching;
        const auto all = storiesOf(assessor);
        for (const auto& [link, versions] : all) {
            std::vector<Row> found;
            for (auto version = versions.size(); version > 0; --version) {
                if (words.empty() || matchesWords(*versions[version - 1], words)) {
                    found.push_back({versions[version - 1], version, versions.size()});
                }
            }
            if (!found.empty()) {
                const ListedTrial& latest = *found.front().trial;
                stories.push_back(
                    {link->problemName,
                     joined({shortGpuName(latest.gpu.value_or("")), counted(std::ssize(found), "version")}),
                     latest.date().date(), latest.id});
                matching.push_back(std::move(found));
            }
        }
        for (const TrialId id : wanted | std::views::reverse) {
            const auto found = std::ranges::find_if(matching, [&](const std::vector<Row>& story) {
                return std::ranges::any_of(story, [&](const Row& row) { return row.trial->id == id; });
            });
            currentStory =
                found != matching.end() ? static_cast<int>(found - matching.begin()) : currentStory;
        }
        showsAll = showsAll && all.size() > 1;
        std::int64_t count = 0;
        for (int story = 0; const auto& found : matching) {
            count += std::ssize(found);
            if (story++ == currentStory || showsAll) {
                rows.insert(rows.end(), found.begin(), found.end());
            }
        }
        if (all.size() > 1 && count > 0) {
            stories.insert(stories.begin(), {"All trials", counted(count, "trial")});
            currentStory = showsAll ? 0 : currentStory + 1;
        }
        for (const auto& row : rows) {
            rowsById.emplace_back(row.trial->id, static_cast<int>(rowsById.size()));
        }
        std::ranges::sort(rowsById);
    }

    static Sheet sheetOf(const std::shared_ptr<const Rows>& shown, const AssessorPtr& assessor) {
        std::vector<ListedTrialPtr> trials(shown->rows.size());
        std::ranges::transform(shown->rows, trials.begin(), &Row::trial);
        Sheet sheet = trialsSheet(trials, assessor);
        sheet.columns.push_back(
            {.name = "place", .value = [shown, assessor](std::size_t item) {
                 const Row& row = shown->rows.at(item);
                 const bool amongAll =
                     !shown->stories.at(static_cast<std::size_t>(shown->currentStory)).latest;
                 return FieldValue(joined({"Version " + std::to_string(row.version),
                                           amongAll ? assessor->linkOf(row.trial)->problemName
                                                    : row.trial->commit.value_or("").substr(0, 8)}));
             }});
        return sheet;
    }
};

TrialList::TrialList(LibrarySession& library, QLineEdit& filter)
    : library_(library), shown_(std::make_shared<const Rows>()), model_(new SheetModel(this)),
      filter_(&filter), stories_(new StoryList),
      showNew_(makeButton("showNewTrial", tr("Show the new trial"))),
      list_(named(new LongList(model_, new TrialDelegate(model_)), "trials", tr("My trials"))) {
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setSelectionBehavior(QAbstractItemView::SelectRows);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->addAction(tr("Export the listed trials…"), this, &TrialList::exportRows);
    setFocusProxy(list_);
    auto* heading = makeLabel("trialListHeading", Tone::Muted);
    heading->setText(tr("Trials, the latest first"));
    heading->setFont(Theme::font(0.9));
    heading->setContentsMargins(12, 3, 0, 3);
    setRole(heading, "band");
    auto* layout = pageLayout(this);
    layout->addWidget(stories_);
    layout->addWidget(heading);
    layout->addWidget(showNew_);
    layout->addWidget(list_, 1);
    showNew_->hide();

    connect(showNew_, &QPushButton::clicked, this, [this] { select(newestSeen_); });
    connect(stories_, &StoryList::picked, this, [this](std::optional<TrialId> latest) {
        showsAll_ = !latest;
        if (latest) {
            awaited_ = Marks{.current = latest, .selected = {*latest}};
            emit storyPicked();
        }
        refill();
    });
    connect(filter_, &QLineEdit::textEdited, this, &TrialList::refill);
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        // Later, as a click moves the selection before the current row.
        if (!adjusting_) {
            awaited_.reset();
            QMetaObject::invokeMethod(this, &TrialList::picked, Qt::QueuedConnection);
        }
    });
}

void TrialList::noticeNewTrials() {
    const auto& all = library_.assessor()->trials().trials;
    const TrialId seen = std::exchange(newestSeen_, all.empty() ? 0 : all.back()->id);
    if (newestSeen_ <= seen) {
        return;
    }
    const Marks now = awaited_ ? *awaited_ : marks();
    const bool follows = now.selected.size() <= 1 && (now.currentRow == 0 || now.current == seen) &&
                         matchesWords(*all.back(), filter_->text().trimmed().toStdString());
    showNew_->setVisible(!follows);
    if (follows) {
        awaited_ = Marks{.current = newestSeen_, .selected = {newestSeen_}};
    }
}

void TrialList::refill() {
    noticeNewTrials();
    // If the current one has gone, its neighbours say which story to stay in.
    const auto now = awaited_               ? awaited_->current
                     : current() != nullptr ? std::optional(current()->id)
                                            : std::nullopt;
    std::vector<TrialId> wanted{now.value_or(0)};
    if (!shown_->rows.empty()) {
        wanted.insert(wanted.end(), {shown_->rows.front().trial->id, shown_->rows.back().trial->id});
    }
    const auto work = [assessor = library_.assessor(), words = filter_->text().trimmed().toStdString(),
                       showsAll = showsAll_, wanted] {
        const auto rows = std::make_shared<const Rows>(*assessor, words, showsAll, wanted);
        return std::pair(rows, Rows::sheetOf(rows, assessor));
    };
    filling_.run(work, [this](std::pair<std::shared_ptr<const Rows>, Sheet> made) {
        const auto kept = awaited_ ? *std::exchange(awaited_, {}) : marks();
        {
            const QScopedValueRollback ours(adjusting_, true);
            shown_ = std::move(made.first);
            model_->setSheet(std::move(made.second), nullptr);
        }
        stories_->setEntries({shown_, &shown_->stories}, shown_->currentStory);
        restore(kept);
    });
}

void TrialList::release() {
    const QScopedValueRollback ours(adjusting_, true);
    filling_.cancel();
    awaited_ = awaited_ ? awaited_ : marks();
    model_->setSheet({}, nullptr);
    shown_ = std::make_shared<const Rows>();
}

void TrialList::select(TrialId id) {
    const Marks wanted{.current = id, .selected = {id}};
    noticeNewTrials();
    showNew_->hide();
    awaited_.reset();
    if (rowOf(id) && !filling_.pending()) {
        restore(wanted);
        return;
    }
    if (const auto trial = library_.assessor()->trials().find(id);
        trial && !matchesWords(*trial, filter_->text().trimmed().toStdString())) {
        filter_->clear();
    }
    awaited_ = wanted;
    refill();
}

TrialList::Marks TrialList::marks() const {
    return {current() != nullptr ? std::optional(current()->id) : std::nullopt,
            std::max(0, list_->currentIndex().row()), selected()};
}

void TrialList::restore(const Marks& marks) {
    std::vector<bool> chosen(shown_->rows.size());
    for (const TrialId id : marks.selected) {
        if (const auto row = rowOf(id)) {
            chosen[static_cast<std::size_t>(*row)] = true;
        }
    }
    std::vector<std::pair<int, int>> runs; // Of rows: the first and the last.
    for (int row = 0; row < std::ssize(chosen); ++row) {
        if (chosen[static_cast<std::size_t>(row)]) {
            (runs.empty() || runs.back().second != row - 1 ? runs.emplace_back(row, row) : runs.back())
                .second = row;
        }
    }
    const int row = (marks.current ? rowOf(*marks.current) : std::nullopt)
                        .value_or(std::min(marks.currentRow, model_->rowCount() - 1));
    // Qt goes through every run for each row that it paints. So many come only from lifting a filter.
    constexpr std::size_t mostRuns = 500;
    if (row >= 0 && (runs.empty() || runs.size() > mostRuns)) {
        runs = {{row, row}};
    }
    QItemSelection selection;
    for (const auto& [first, last] : runs) {
        selection.select(model_->index(first, 0), model_->index(last, model_->columnCount() - 1));
    }
    {
        const QScopedValueRollback ours(adjusting_, true);
        list_->selectionModel()->setCurrentIndex(model_->index(row, 0), QItemSelectionModel::NoUpdate);
        list_->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    }
    emit changed();
}

std::optional<int> TrialList::rowOf(TrialId id) const {
    const auto found = std::ranges::lower_bound(shown_->rowsById, std::pair(id, 0));
    return found != shown_->rowsById.end() && found->first == id ? std::optional(found->second)
                                                                 : std::nullopt;
}

const ListedTrial* TrialList::current() const {
    return list_->currentIndex().isValid()
               ? shown_->rows.at(model_->itemAt(list_->currentIndex().row())).trial.get()
               : nullptr;
}

bool TrialList::currentHasOtherVersions() const {
    return current() != nullptr && shown_->rows.at(model_->itemAt(list_->currentIndex().row())).versions > 1;
}

int TrialList::selectedCount() const {
    int count = 0;
    for (const auto& range : list_->selectionModel()->selection()) {
        count += range.left() == 0 ? range.height() : 0;
    }
    return count;
}

std::vector<TrialId> TrialList::selected() const {
    std::vector<TrialId> ids;
    for (const auto& range : list_->selectionModel()->selection()) {
        for (int row = range.top(), last = range.left() == 0 ? range.bottom() : -1; row <= last; ++row) {
            ids.push_back(shown_->rows.at(model_->itemAt(row)).trial->id);
        }
    }
    std::ranges::sort(ids, std::greater());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

void TrialList::exportRows() {
    exportTable(this, *model_);
}

} // namespace ks
