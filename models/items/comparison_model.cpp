#include "models/items/comparison_model.h"

#include "models/reports/sheets/catalog_sheets.h"
#include "models/session/qt_text.h"

#include <algorithm>

namespace ks {

void ComparisonModel::setComparison(Comparison comparison, std::vector<Heading> headings,
                                    std::vector<SideBySideRow> fields) {
    beginResetModel();
    comparison_ = std::move(comparison);
    headings_ = std::move(headings);
    fields_ = std::move(fields);
    chooseRows();
    endResetModel();
}

void ComparisonModel::setDifferencesOnly(bool only) {
    beginResetModel();
    differencesOnly_ = only;
    chooseRows();
    endResetModel();
}

void ComparisonModel::chooseRows() {
    shown_.clear();
    for (const auto& field : fields_) {
        if (!differencesOnly_ || field.anyDiffers()) {
            shown_.push_back(&field);
        }
    }
}

Sheet ComparisonModel::sheet() const {
    return comparisonSheet(comparison_);
}

Cell ComparisonModel::cell(int row, int column) const {
    const SideBySideRow& field = *shown_.at(static_cast<std::size_t>(row));
    const auto at = static_cast<std::size_t>(column);
    const auto text = shown(field.cells.at(at));
    if (!field.differs.at(at)) {
        return {text};
    }
    return {.text = text, .tone = Tone::Marked, .strong = true};
}

QString ComparisonModel::rowHeading(int row) const {
    const SideBySideRow& field = *shown_.at(static_cast<std::size_t>(row));
    return shown(field.label) + (field.anyDiffers() ? " ≠" : "");
}

} // namespace ks
