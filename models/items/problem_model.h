#pragma once

#include "models/base/problem.h"
#include "models/items/table_model.h"

#include <span>

namespace ks {

class ProblemModel : public TableModel {
    Q_OBJECT
public:
    enum Column { Kind, File, LineNumber, Cause, ColumnCount };

    using TableModel::TableModel;

    /// Newer ones go on top, and replace what was said earlier about the same files.
    void add(std::span<const Problem> problems);
    void clear();

    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;

private:
    int rows() const override { return static_cast<int>(problems_.size()); }
    int columns() const override { return ColumnCount; }

    std::vector<Problem> problems_;
};

} // namespace ks
