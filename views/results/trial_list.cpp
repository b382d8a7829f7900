#include "views/results/trial_list.h"

#include "models/items/qt_text.h"
#include "models/sheets/trial_sheets.h"
#include "views/common/list_row.h"
#include "views/common/prompts.h"
#include "views/common/widgets.h"

#include <QScopedValueRollback>
#include <QStyledItemDelegate>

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
        row.write(text("name"), Qt::AlignLeft, Theme::font(1, QFont::Medium), colors.text);
        row.nextLine();
        row.write(text("operation"), Qt::AlignLeft, small, colors.muted);
        row.nextLine();
        const auto score = text("solScore");
        const auto verdict = text("verdict");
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

TrialList::TrialList(OwnResults& results, QLineEdit& filter)
    : results_(results), model_(new SheetModel(this)), filter_(&filter),
      list_(named(new QListView, "trials", tr("My trials"))) {
    list_->setModel(model_);
    list_->setModelColumn(0);
    list_->setItemDelegate(new TrialDelegate(model_));
    list_->setUniformItemSizes(true);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->addAction(tr("Export the listed trials…"), this, &TrialList::exportRows);
    setFocusProxy(list_);
    auto* layout = pageLayout(this);
    layout->addWidget(list_, 1);

    connect(filter_, &QLineEdit::textEdited, this, [this] {
        refill();
        emit picked();
    });
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        // Later, as a click moves the selection before the current row.
        if (!adjusting_) {
            QMetaObject::invokeMethod(this, &TrialList::picked, Qt::QueuedConnection);
        }
    });
}

void TrialList::refill() {
    const QScopedValueRollback ours(adjusting_, true);
    const auto wasCurrent = current();
    const auto wereSelected = selected();
    const int formerRow = std::max(0, list_->currentIndex().row());
    const auto words = filter_->text().trimmed().toStdString();
    const auto& all = results_.trials().trials;
    shown_.clear();
    std::copy_if(all.rbegin(), all.rend(), std::back_inserter(shown_),
                 [&](const TrialPtr& trial) { return words.empty() || matchesWords(*trial, words); });
    model_->setSheet(trialsSheet(shown_, results_.assessor()), nullptr);

    QItemSelection kept;
    for (const auto& trial : wereSelected) {
        if (const auto index = indexOf(trial->id); index.isValid()) {
            kept.select(index, index);
        }
    }
    const auto index = wasCurrent ? indexOf(wasCurrent->id) : QModelIndex();
    list_->setCurrentIndex(index.isValid() ? index
                                           : model_->index(std::min(formerRow, model_->rowCount() - 1), 0));
    list_->selectionModel()->select(kept, QItemSelectionModel::Select);
}

void TrialList::select(TrialId id) {
    filter_->setText(indexOf(id).isValid() ? filter_->text() : QString());
    refill();
    if (const auto index = indexOf(id); index.isValid()) {
        const QScopedValueRollback ours(adjusting_, true);
        list_->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    }
}

QModelIndex TrialList::indexOf(TrialId id) const {
    const auto found = std::ranges::lower_bound(shown_, id, std::greater(), &Trial::id);
    return found != shown_.end() && (*found)->id == id
               ? model_->index(static_cast<int>(found - shown_.begin()), 0)
               : QModelIndex();
}

TrialPtr TrialList::current() const {
    return list_->currentIndex().isValid() ? trialAt(list_->currentIndex().row()) : nullptr;
}

std::vector<TrialPtr> TrialList::selected() const {
    std::vector<TrialPtr> trials;
    for (const auto& index : list_->selectionModel()->selectedIndexes()) {
        if (index.column() == 0) {
            trials.push_back(trialAt(index.row()));
        }
    }
    return trials;
}

void TrialList::exportRows() {
    exportSheet(this, [this] { return model_->sheet(); });
}

} // namespace ks
