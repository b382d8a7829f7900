#pragma once

#include "models/items/case_change_model.h"
#include "views/results/comparison_request.h"

#include <QTableView>

namespace ks {

/// Case against version: red where a case got slower and blue where faster, with the percentage written in.
class CaseHeatmap : public QTableView {
    Q_OBJECT
public:
    CaseHeatmap();

    /// Null empties it.
    void setProgress(const ProgressPtr& progress, Baseline baseline);
    void showVersion(std::size_t place);
    const QString& parameterNames() const { return model_->parameterNames(); }

signals:
    void comparisonWanted(const ks::ComparisonRequest& request);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitCells();
    void open(const QModelIndex& index);

    CaseChangeModel* model_;
};

} // namespace ks
