#include "views/results/story_list.h"

#include "models/session/qt_text.h"
#include "views/common/list_row.h"
#include "views/common/widgets.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace ks {

class StoryList::Entries : public TableModel {
public:
    void set(std::shared_ptr<const std::vector<StoryEntry>> entries) {
        beginResetModel();
        all_ = std::move(entries);
        endResetModel();
    }
    const StoryEntry& at(int row) const { return all_->at(static_cast<std::size_t>(row)); }

    Cell cell(int row, int /*column*/) const override {
        return {shown(joined({at(row).title, at(row).detail}))};
    }
    Heading heading(int /*column*/) const override { return {tr("Problem")}; }

private:
    int rows() const override { return all_ ? static_cast<int>(all_->size()) : 0; }
    int columns() const override { return 1; }

    std::shared_ptr<const std::vector<StoryEntry>> all_;
};

class StoryList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Entries* entries) : QStyledItemDelegate(entries), entries_(*entries) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const StoryEntry& entry = entries_.at(index.row());
        ListRow row(*painter, option);
        row.writeFirstFitting({shown(entry.title)}, Theme::font(1, QFont::Medium), Theme::colors().text);
        row.nextLine();
        row.write(toQt(entry.date), Qt::AlignRight, Theme::font(0.9), Theme::colors().muted);
        row.write(shown(entry.detail), Qt::AlignLeft, Theme::font(0.9), Theme::colors().muted);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return ListRow::sizeOf(option, 2);
    }

private:
    const Entries& entries_;
};

StoryList::StoryList() : StoryList(new Entries) {}

StoryList::StoryList(Entries* entries) : LongList(entries, new Delegate(entries)), entries_(entries) {
    named(this, "stories", tr("My problems"));
    entries->setParent(this);
    setSelectionBehavior(SelectRows);
    hide();
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (!adjusting_ && index.isValid()) {
                    emit picked(entries_->at(index.row()).latest);
                }
            });
}

void StoryList::setEntries(std::shared_ptr<const std::vector<StoryEntry>> entries, int current) {
    constexpr double mostRowsInView = 4.5;
    const QScopedValueRollback ours(adjusting_, true);
    entries_->set(std::move(entries));
    const int count = entries_->rowCount();
    setFixedHeight(qCeil(std::min<double>(count, mostRowsInView) * verticalHeader()->defaultSectionSize()) +
                   2 * frameWidth());
    setVisible(count > 0);
    setCurrentIndex(entries_->index(current, 0));
}

} // namespace ks
