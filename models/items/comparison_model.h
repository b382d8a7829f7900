#pragma once

#include "models/items/table_model.h"
#include "models/reports/comparison_report.h"

namespace ks {

/// Runs side by side: a column for each, the baseline first, and a row for each field.
class ComparisonModel : public TableModel {
    Q_OBJECT
public:
    using TableModel::TableModel;

    void setComparison(Comparison comparison, std::vector<Heading> headings,
                       std::vector<SideBySideRow> fields);
    void setDifferencesOnly(bool only);

    Sheet sheet() const override;
    Cell cell(int row, int column) const override;
    Heading heading(int column) const override { return headings_.at(static_cast<std::size_t>(column)); }
    QString rowHeading(int row) const override;

private:
    int rows() const override { return static_cast<int>(shown_.size()); }
    int columns() const override { return static_cast<int>(headings_.size()); }
    void chooseRows();

    Comparison comparison_;
    std::vector<Heading> headings_;
    std::vector<SideBySideRow> fields_;
    std::vector<const SideBySideRow*> shown_;
    bool differencesOnly_ = false;
};

} // namespace ks
