#pragma once

#include "models/items/table_model.h"
#include "runner/queue/job_queue.h"

#include <set>

namespace ks::runner {

/// The queue, newest first.
class JobModel : public TableModel {
    Q_OBJECT
public:
    enum Column { Number, Name, Standing, ColumnCount };

    JobModel(const JobQueue& queue, QObject* parent);

    const Job& jobAt(int row) const;
    std::optional<int> rowOf(int id) const;

    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;

private:
    int rows() const override { return static_cast<int>(queue_.jobs().size()); }
    int columns() const override { return ColumnCount; }

    const JobQueue& queue_;
};

/// The cases of one job, as they are measured.
class JobCaseModel : public TableModel {
    Q_OBJECT
public:
    enum Column { Number, AxisValues, Standing, Median, ColumnCount };

    JobCaseModel(const JobQueue& queue, QObject* parent);

    void showJob(int id);
    /// Null while it has none.
    const CaseResult* resultAt(int row) const;

    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;

private:
    int rows() const override;
    int columns() const override { return ColumnCount; }

    const JobQueue& queue_;
    int id_ = 0;
};

/// A problem's cases, to be ticked.
class CaseChoiceModel : public TableModel {
    Q_OBJECT
public:
    using TableModel::TableModel;

    /// The ticks stay if the cases do.
    void setCases(std::vector<Axes> cases);
    void chooseAll(bool chosen);
    /// Ticks only the cases whose axes are among these, if there are any.
    void chooseMatching(const Axes& axes);
    std::vector<std::int64_t> chosen() const { return {chosen_.begin(), chosen_.end()}; }

    Cell cell(int row, int column) const override;
    Heading heading(int column) const override;

private:
    int rows() const override { return static_cast<int>(cases_.size()); }
    int columns() const override { return 2; }
    void setChecked(int row, bool checked) override;

    std::vector<Axes> cases_;
    std::set<std::int64_t> chosen_;
};

} // namespace ks::runner
