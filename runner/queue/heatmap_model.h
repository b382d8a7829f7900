#pragma once

#include "models/items/table_model.h"
#include "models/reports/sheets/job_sheets.h"

namespace ks::runner {

/// A sweep's times. The values of its last name go across, and the rest down. With only one name, the cases
/// go across.
class HeatmapModel : public TableModel {
    Q_OBJECT

public:
    using TableModel::TableModel;

    /// `choice` may be null. Without a case, it shows the geometric means.
    void show(SweepChoicePtr choice, std::optional<std::size_t> item);
    bool showsEveryCase() const { return names() == 1; }
    /// Empty in the first column, which names the row.
    std::optional<std::size_t> variantAt(int row, int column) const;

    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;

private:
    int rows() const override;
    int columns() const override;
    std::size_t names() const { return choice_ ? variants().front().defines.size() : 0; }
    const std::vector<SweepVariant>& variants() const { return choice_->sweep().variants; }
    std::optional<std::size_t> caseAt(int column) const;

    SweepChoicePtr choice_;
    std::optional<std::size_t> item_;
    std::size_t across_ = 1; ///< Variants to a row.
};

} // namespace ks::runner
