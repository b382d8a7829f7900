#pragma once

#include "runner/jobs/sweep_plan.h"

#include <QObject>

class QComboBox;
class QLabel;
class QLineEdit;
class QSettings;
class QSpinBox;

namespace ks::runner {

class FormRows;

/// The rows of a form that say how a job is timed, and which variants of it are.
class MeasuringForm : public QObject {
    Q_OBJECT

public:
    MeasuringForm(FormRows* form, QSettings& settings);

    /// Sets its repeats, time-out and timer.
    void apply(JobRequest& request) const;
    /// At least one.
    Result<std::vector<Defines>, std::string> variants() const;
    /// Empty for as many as there is room for.
    std::optional<std::int64_t> atOnce() const;

    /// `gridKey` is where this job's grid is kept among the settings.
    void load(const QString& gridKey);
    void save(const QString& gridKey) const;
    /// Shows only the rows that have an effect. `sweep` is null for a single job.
    void showFor(HarnessKind harness, const SweepPlan* sweep);

signals:
    void changed();

private:
    FormRows* form_;
    QSettings& settings_;
    QSpinBox* repeats_;
    QSpinBox* timeout_;
    QComboBox* timer_;
    QLineEdit* grid_;
    QSpinBox* atOnce_;
    QLabel* spread_;
};

} // namespace ks::runner
