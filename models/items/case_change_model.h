#pragma once

#include "models/items/table_model.h"
#include "models/trials/progress.h"

namespace ks {

/// A row for each case and a column for each version, with the case's change against a baseline. A column is
/// worked out when it is asked for, as there may be tens of thousands.
class CaseChangeModel : public TableModel {
    Q_OBJECT
public:
    using TableModel::TableModel;

    struct Change {
        std::optional<std::size_t> place; ///< Of the case, in that version.
        Shift shift;
        bool failed = false;
    };

    /// Null empties it.
    void setProgress(ProgressPtr progress, Baseline baseline);
    const ProgressPtr& progress() const { return progress_; }
    Baseline baseline() const { return baseline_; }
    Change changeAt(int row, int column) const;
    /// "batch, seq_len", where the rows' headings give only the values.
    const QString& parameterNames() const { return names_; }

    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;
    QString rowHeading(int row) const override;

private:
    int rows() const override { return static_cast<int>(cases_.size()); }
    int columns() const override { return progress_ ? static_cast<int>(progress_->steps.size()) : 0; }
    std::vector<Change> changesIn(std::size_t version) const;

    ProgressPtr progress_;
    Baseline baseline_ = Baseline::Previous;
    TrialFigures standard_; ///< The version whose cases are the rows.
    std::vector<Parameters> cases_;
    std::vector<std::size_t> order_; ///< For each row, its place among those: by their values.
    std::vector<std::string> varying_;
    QString names_;
    mutable std::map<int, std::vector<Change>> recent_;
};

} // namespace ks
