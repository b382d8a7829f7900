#pragma once

#include "models/catalog/digest_checks.h"
#include "models/items/table_model.h"

namespace ks {

/// Each digest of a run, as stated and as computed.
class DigestModel : public TableModel {
    Q_OBJECT
public:
    enum Column { Subject, Stated, Computed, Outcome, ColumnCount };

    using TableModel::TableModel;

    void setChecks(std::vector<DigestCheck> checks);
    const DigestCheck& checkAt(int row) const { return checks_.at(static_cast<std::size_t>(row)); }

    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;

private:
    int rows() const override { return static_cast<int>(checks_.size()); }
    int columns() const override { return ColumnCount; }

    std::vector<DigestCheck> checks_;
};

} // namespace ks
