#include "models/items/sheet_model.h"

#include "models/session/qt_text.h"

namespace ks {

void SheetModel::setSheet(Sheet sheet, std::shared_ptr<const void> owner) {
    beginResetModel();
    sheet_ = std::move(sheet);
    owner_ = std::move(owner);
    shown_.clear();
    for (const auto& column : sheet_.columns) {
        if (!column.heading.empty() && column.type != FieldType::Hash) {
            shown_.push_back(&column);
        }
    }
    endResetModel();
    applyOrder();
}

int SheetModel::sortedColumn() const {
    const auto found = std::ranges::find(shown_, sortedHeading_, &SheetColumn::heading);
    return found != shown_.end() ? static_cast<int>(found - shown_.begin()) : -1;
}

void SheetModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= columns()) {
        return;
    }
    sortedHeading_ = columnAt(column).heading;
    order_ = order;
    applyOrder();
}

void SheetModel::applyOrder() {
    sorting_.cancel();
    const int column = sortedColumn();
    if (column < 0) {
        return;
    }
    const auto order = [by = columnAt(column), descending = order_ == Qt::DescendingOrder,
                        items = sheet_.items, run = sheet_.run, owner = owner_] {
        Sheet rows{.items = items, .run = run};
        rows.unsort();
        rows.sortBy(by, descending);
        return std::move(rows.items);
    };
    sorting_.run(order, [this](std::vector<std::size_t> items) {
        beginResetModel();
        sheet_.items = std::move(items);
        endResetModel();
        emit sorted();
    });
}

Cell SheetModel::cell(int row, int column) const {
    const SheetColumn& source = columnAt(column);
    const bool missing = std::holds_alternative<std::monostate>(source.value(itemAt(row)));
    return {.text = shown(source.shown(itemAt(row))),
            .tone = missing || source.type == FieldType::Date ? Tone::Muted : Tone::Normal};
}

Heading SheetModel::heading(int column) const {
    const SheetColumn& source = columnAt(column);
    return {shown(source.heading), shown(source.help), source.numeric()};
}

} // namespace ks
