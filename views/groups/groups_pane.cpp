#include "views/groups/groups_pane.h"

#include "models/reports/sheets/sheet.h"
#include "models/session/qt_text.h"
#include "views/common/table_export.h"
#include "views/common/widgets.h"
#include "views/groups/group_delegate.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>

#include <numeric>

namespace ks {
namespace {

QList<int> firstNumbers(int count) {
    QList<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

} // namespace

GroupsPane::GroupsPane(Selection& selection)
    : selection_(selection), model_(new GroupModel(selection, this)),
      list_(named(new LongList(model_, new GroupDelegate(*model_, this)), "groups", tr("Comparison groups"))),
      count_(makeLabel("groupCount", Tone::Muted)), empty_(makeLabel("groupsEmpty", Tone::Muted)),
      sort_(makeToolButton("sortGroups", tr("Order of the groups"))), orders_(new QActionGroup(this)) {
    list_->installEventFilter(this);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->addAction(tr("Copy all listed groups with headings"), this,
                     [this] { copyRows(firstNumbers(model_->rowCount())); });
    list_->addAction(tr("Export the listed groups…"), this, &GroupsPane::exportRows);
    setFocusProxy(list_);
    setMinimumWidth(fontMetrics().averageCharWidth() * 34);

    sort_->setPopupMode(QToolButton::InstantPopup);
    sort_->setMenu(new QMenu(sort_));
    for (const auto& name : {tr("Scored first"), tr("By name"), tr("Most runs"), tr("Fastest"),
                             tr("Best SOL score"), tr("Newest run")}) {
        const auto order = static_cast<GroupOrder>(orders_->actions().size());
        orders_
            ->addAction(sort_->menu()->addAction(name, this,
                                                 [this, order] {
                                                     setOrder(order);
                                                     list_->scrollToTop();
                                                 }))
            ->setCheckable(true);
    }

    auto* layout = pageLayout(this);
    auto* heading = addPadded(layout);
    heading->setContentsMargins(12, 4, 6, 4);
    auto* row = new QHBoxLayout;
    row->addWidget(count_, 1);
    row->addWidget(sort_);
    heading->addLayout(row);
    heading->addWidget(empty_);
    layout->addWidget(list_, 1);

    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!following_ && !selected.isEmpty()) {
                    selection_.selectGroup(model_->groupAt(selected.front().top()));
                }
            });
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        wantsSelection_ = wantsSelection_ && !(change.run && !change.snapshot);
        if (change.group) {
            showSelection();
        }
    });
    connect(model_, &QAbstractItemModel::modelReset, this, [this] {
        showCount();
        showSelection();
        // Not at once, as the selection may still be telling other panes of its change.
        if (wantsSelection_) {
            QMetaObject::invokeMethod(this, &GroupsPane::ensureSelection, Qt::QueuedConnection);
        }
    });
    setOrder(GroupOrder::Featured);
}

void GroupsPane::setOrder(GroupOrder order) {
    auto* action = orders_->actions().value(static_cast<int>(order), orders_->actions().front());
    action->setChecked(true);
    sort_->setText(action->text() + " ▾");
    model_->setOrder(static_cast<GroupOrder>(orders_->actions().indexOf(action)));
}

void GroupsPane::ensureSelection() {
    wantsSelection_ = model_->outdated();
    if (!wantsSelection_ && model_->rowCount() > 0) {
        selection_.selectGroup(model_->groupAt(model_->rowOf(selection_.group()).value_or(0)));
    }
}

void GroupsPane::setEmptyText(const QString& text) {
    emptyText_ = text;
    showCount();
}

void GroupsPane::exportRows() {
    exportTable(this, *model_);
}

void GroupsPane::showCount() {
    const auto total = std::ssize(selection_.snapshot()->groups());
    const auto all = toQt(counted(total, "group"));
    count_->setText(selection_.filtered() ? tr("%1 of %2").arg(toQt(groupedDigits(model_->rowCount())), all)
                                          : all);
    setOptionalText(empty_, model_->rowCount() > 0 || model_->outdated() ? QString()
                            : total > 0 ? tr("No run matches the search. Remove a word or a filter, or press "
                                             "Esc in the search field to clear it.")
                                        : emptyText_);
}

void GroupsPane::showSelection() {
    const QScopedValueRollback ours(following_, true);
    if (const auto row = model_->rowOf(selection_.group())) {
        const auto index = model_->index(*row, 0);
        const bool inView = list_->viewport()->rect().intersects(list_->visualRect(index));
        list_->setCurrentIndex(index);
        list_->scrollTo(index,
                        inView ? QAbstractItemView::EnsureVisible : QAbstractItemView::PositionAtCenter);
    } else {
        list_->selectionModel()->clear();
    }
}

void GroupsPane::copyRows(const QList<int>& rows) const {
    QGuiApplication::clipboard()->setText(model_->copyText(rows, firstNumbers(GroupModel::ColumnCount)));
}

bool GroupsPane::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy) &&
        list_->currentIndex().isValid()) {
        copyRows({list_->currentIndex().row()});
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace ks
