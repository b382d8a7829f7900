#include "models/items/sheet_model.h"

#include "models/items/qt_text.h"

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
    applyOrder();
    endResetModel();
}

int SheetModel::sortedColumn() const {
    const auto found = std::ranges::find(shown_, sortedHeading_, &SheetColumn::heading);
    return found != shown_.end() ? static_cast<int>(found - shown_.begin()) : -1;
}

void SheetModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= columns()) {
        return;
    }
    beginResetModel();
    sortedHeading_ = columnAt(column).heading;
    order_ = order;
    applyOrder();
    endResetModel();
}

void SheetModel::applyOrder() {
    if (const int column = sortedColumn(); column >= 0) {
        std::ranges::sort(sheet_.items);
        sheet_.sortBy(columnAt(column), order_ == Qt::DescendingOrder);
    }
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
