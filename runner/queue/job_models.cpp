#include "runner/queue/job_models.h"

#include "models/reports/display.h"
#include "models/reports/sheets/job_sheets.h"
#include "models/session/qt_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {
namespace {

Cell standingOf(const Job& job) {
    const JobReport& report = job.report;
    if (report.verdict) {
        const Outcome outcome = report.verdict->outcome;
        const bool neutral = outcome == Outcome::NoGpu || outcome == Outcome::Cancelled;
        const auto mean = report.geomeanNs();
        const auto name = outcomeText(outcome);
        if (outcome == Outcome::Passed && mean) {
            return {.text = toQt("✓ " + formatDuration(*mean)),
                    .toolTip = JobModel::tr("Passed. The geometric mean of the cases' medians"),
                    .tone = Tone::Good};
        }
        return {.text = toQt((neutral ? "" : "✗ ") + name),
                .toolTip = shown(report.verdict->message),
                .tone = neutral ? Tone::Muted : Tone::Bad};
    }
    if (job.state != Job::State::Running) {
        return {.text =
                    job.state == Job::State::Waiting ? JobModel::tr("waiting") : JobModel::tr("cancelling…"),
                .tone = Tone::Muted};
    }
    if (report.progress && report.progress->phase == Phase::Inspecting) {
        return {JobModel::tr("inspecting…")};
    }
    if (report.progress && report.progress->caseNumber) {
        return {JobModel::tr("case %1 of %2…")
                    .arg(std::min(report.results.size() + 1, job.plan.cases.size()))
                    .arg(job.plan.cases.size())};
    }
    return {report.progress                 ? JobModel::tr("compiling…")
            : report.harness                ? JobModel::tr("running…")
            : job.plan.request.target.slurm ? JobModel::tr("waiting for Slurm…")
                                            : JobModel::tr("starting…")};
}

Cell standingOf(const Job& job, std::int64_t number) {
    if (const CaseResult* result = job.report.resultOf(number)) {
        if (result->status == Status::IncompleteEvidence) {
            return {.text = shown(result->message), .tone = Tone::Muted};
        }
        if (result->status != Status::Passed) {
            return {.text = toQt("✗ " + statusText(result->status)),
                    .toolTip = toQt(result->message),
                    .tone = Tone::Bad};
        }
        return {.text = result->clocks.throttling  ? JobModel::tr("✓ passed, throttled")
                        : !result->message.empty() ? JobModel::tr("✓ passed, with a warning")
                                                   : JobModel::tr("✓ passed"),
                .toolTip = shown(result->clocks.throttling.value_or(result->message)),
                .tone = result->clocks.throttling ? Tone::Marked : Tone::Good};
    }
    const auto& progress = job.report.progress;
    if (progress && progress->caseNumber == number) {
        return {.text = toQt(nameOf(progress->phase)) + "…", .strong = true};
    }
    return {.text = job.report.verdict ? JobModel::tr("not run") : JobModel::tr("waiting"),
            .tone = Tone::Muted};
}

} // namespace

JobModel::JobModel(const JobQueue& queue, QObject* parent) : TableModel(parent), queue_(queue) {
    connect(&queue, &JobQueue::aboutToRearrange, this, [this] { beginResetModel(); });
    connect(&queue, &JobQueue::rearranged, this, [this] { endResetModel(); });
    connect(&queue, &JobQueue::changed, this, [this] { announceNewCells(); });
}

const Job& JobModel::jobAt(int row) const {
    return queue_.jobs().at(static_cast<std::size_t>(rows() - 1 - row));
}

std::optional<int> JobModel::rowOf(int id) const {
    const auto& jobs = queue_.jobs();
    const auto found = std::ranges::find(jobs, id, &Job::id);
    return found != jobs.end() ? std::optional(static_cast<int>(jobs.end() - found) - 1) : std::nullopt;
}

Cell JobModel::cell(int row, int column) const {
    const Job& job = jobAt(row);
    switch (column) {
    case Number:
        return {.text = QString::number(job.id), .tone = Tone::Muted};
    case Name:
        return {shown(job.plan.inSweep
                          ? describeDefines(job.plan.request.defines)
                          : joined({job.plan.title(), job.plan.request.profiledCase ? "profiled" : "",
                                    job.plan.request.sanitizes ? "sanitized" : ""},
                                   ", ")),
                shown(fmt::format("{} for {}, on {}", job.plan.title(), job.plan.operation,
                                  job.plan.request.target.label()))};
    default:
        return standingOf(job);
    }
}

Heading JobModel::heading(int column) const {
    return {QStringList{tr("Job"), tr("Kernel"), tr("State")}.at(column), {}, column == Number};
}

JobCaseModel::JobCaseModel(const JobQueue& queue, QObject* parent) : TableModel(parent), queue_(queue) {
    connect(&queue, &JobQueue::aboutToRearrange, this, [this] { beginResetModel(); });
    connect(&queue, &JobQueue::rearranged, this, [this] { endResetModel(); });
    connect(&queue, &JobQueue::changed, this, [this](int id) {
        if (id == id_) {
            announceNewCells();
        }
    });
}

void JobCaseModel::showJob(int id) {
    beginResetModel();
    id_ = id;
    endResetModel();
}

int JobCaseModel::rows() const {
    const Job* job = queue_.find(id_);
    return job != nullptr ? static_cast<int>(job->plan.cases.size()) : 0;
}

const CaseResult* JobCaseModel::resultAt(int row) const {
    const Job* job = queue_.find(id_);
    return row >= 0 && row < rows()
               ? job->report.resultOf(job->plan.cases[static_cast<std::size_t>(row)].number)
               : nullptr;
}

Cell JobCaseModel::cell(int row, int column) const {
    const Job& job = *queue_.find(id_);
    const PlannedCase& item = job.plan.cases.at(static_cast<std::size_t>(row));
    const CaseResult* result = resultAt(row);
    switch (column) {
    case Number:
        return {.text = QString::number(item.number), .tone = Tone::Muted};
    case AxisValues:
        return {shown(describeAxes(item.axes))};
    case Standing:
        return standingOf(job, item.number);
    default:
        return result != nullptr && result->latencyNs ? Cell{toQt(formatDuration(*result->latencyNs))}
                                                      : Cell{.text = toQt(missingValue), .tone = Tone::Muted};
    }
}

Heading JobCaseModel::heading(int column) const {
    return {QStringList{tr("Case"), tr("Axes"), tr("State"), tr("Median time")}.at(column),
            {},
            column == Number || column == Median};
}

void CaseChoiceModel::setCases(std::vector<Axes> cases) {
    if (cases == cases_) {
        return;
    }
    beginResetModel();
    cases_ = std::move(cases);
    chosen_.clear();
    for (int row = 0; row < rows(); ++row) {
        chosen_.insert(row + 1);
    }
    endResetModel();
}

void CaseChoiceModel::chooseAll(bool chosen) {
    for (int row = 0; row < rows(); ++row) {
        setChecked(row, chosen);
    }
}

void CaseChoiceModel::chooseMatching(const Axes& axes) {
    const auto matches = [&](const Axes& own) {
        return std::ranges::all_of(own,
                                   [&](const AxisValue& axis) { return std::ranges::count(axes, axis) > 0; });
    };
    if (std::ranges::any_of(cases_, matches)) {
        for (int row = 0; row < rows(); ++row) {
            setChecked(row, matches(cases_[static_cast<std::size_t>(row)]));
        }
    }
}

void CaseChoiceModel::setChecked(int row, bool checked) {
    if (checked) {
        chosen_.insert(row + 1);
    } else {
        chosen_.erase(row + 1);
    }
    emit dataChanged(index(row, 0), index(row, 0));
}

Cell CaseChoiceModel::cell(int row, int column) const {
    return column == 0 ? Cell{.text = QString::number(row + 1), .checked = chosen_.contains(row + 1)}
                       : Cell{shown(describeAxes(cases_.at(static_cast<std::size_t>(row))))};
}

Heading CaseChoiceModel::heading(int column) const {
    return {column == 0 ? tr("Case") : tr("Axes")};
}

} // namespace ks::runner
