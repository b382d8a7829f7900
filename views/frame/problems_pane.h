#pragma once

#include "models/items/problem_model.h"

#include <QWidget>

namespace ks {

/// What was refused, or warned of, with file, line and cause.
class ProblemsPane : public QWidget {
    Q_OBJECT
public:
    ProblemsPane();

    ProblemModel& model() const { return *model_; }
    QSize sizeHint() const override { return {600, 140}; }

private:
    ProblemModel* model_;
};

} // namespace ks
