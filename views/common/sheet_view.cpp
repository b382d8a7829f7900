#include "views/common/sheet_view.h"

#include "models/session/qt_text.h"
#include "models/session/selection.h"

#include <QHeaderView>

namespace ks {

SheetView::SheetView(Selection& selection) : SheetView(selection, new SheetModel) {}

SheetView::SheetView(Selection& selection, SheetModel* model)
    : TableView(model), selection_(selection), model_(model) {
    model->setParent(this);
    setTextElideMode(Qt::ElideMiddle); // Names and cases often differ only at their ends.
    horizontalHeader()->setSortIndicatorShown(true);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &SheetView::sortByClick);
    // A click on a heading sorts, and selects no column.
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    connect(model, &QAbstractItemModel::modelAboutToBeReset, this, [this] { beforeReset_ = currentItem(); });
    connect(model, &SheetModel::sorted, this, [this] {
        showItem(beforeReset_);
        scrollToTop();
    });
    connect(this, &TableView::rowPicked, this, [this](int row) {
        const auto item = model_->itemAt(row);
        const Run* run = sheet().runOf(item);
        const auto digest = run != nullptr ? std::optional(run->digest()) : std::nullopt;
        emit itemPicked(item);
        if (digest) {
            selection_.select(*digest);
        }
    });
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        if (change.run && !change.snapshot && isVisible()) {
            showSelectedRun();
        }
    });
}

void SheetView::setSheet(Sheet sheet) {
    if (sheet.columns.size() != model_->shownSheet().columns.size()) {
        forgetWidths();
    }
    setEmptyText(shown(sheet.emptyText));
    // A long sheet is not read through to find its empty columns.
    constexpr std::size_t mostRowsToScan = 20'000;
    QList<int> flexible;
    QList<int> idle;
    int column = 0;
    for (const auto& source : sheet.columns) {
        if (source.heading.empty() || source.type == FieldType::Hash) {
            continue;
        }
        const auto isMissing = [&](std::size_t item) {
            return std::holds_alternative<std::monostate>(source.value(item));
        };
        if (!sheet.emptyColumnsHidden && sheet.items.size() <= mostRowsToScan &&
            std::ranges::all_of(sheet.items, isMissing)) {
            idle << column;
        } else if (source.type == FieldType::Text) {
            flexible << column;
        }
        ++column;
    }
    // With no text to take up the room, each number keeps its width.
    for (int number = 0, count = flexible.isEmpty() ? column : 0; number < count; ++number) {
        flexible << number;
    }
    // Each of these fits the columns, which costs nothing while there are no rows.
    model_->setSheet({}, nullptr);
    setIdleColumns(idle);
    setFlexibleColumns(flexible);
    auto owner = sheet.columns.empty() ? nullptr : selection_.snapshot();
    model_->setSheet(std::move(sheet), std::move(owner));
    horizontalHeader()->setSortIndicator(model_->sortedColumn(), horizontalHeader()->sortIndicatorOrder());
    showSelectedRun();
    scrollToTop();
}

std::optional<std::size_t> SheetView::currentItem() const {
    return currentIndex().isValid() ? std::optional(model_->itemAt(currentIndex().row())) : std::nullopt;
}

void SheetView::showItem(std::optional<std::size_t> item) {
    showRow(item ? rowIn(sheet().items, *item) : std::nullopt);
}

void SheetView::sortByClick(int column) {
    model_->sort(column, horizontalHeader()->sortIndicatorOrder());
}

void SheetView::showSelectedRun() {
    const auto isSelected = [&](std::size_t item) {
        return selection_.run() != nullptr && sheet().runOf(item) == selection_.run();
    };
    if (const auto current = currentItem(); !sheet().run || (current && isSelected(*current))) {
        return;
    }
    const auto found = std::ranges::find_if(sheet().items, isSelected);
    showItem(found != sheet().items.end() ? std::optional(*found) : std::nullopt);
}

} // namespace ks
