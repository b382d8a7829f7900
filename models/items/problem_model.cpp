#include "models/items/problem_model.h"

#include "models/reports/display.h"
#include "models/session/qt_text.h"

#include <set>

namespace ks {

void ProblemModel::add(std::span<const Problem> problems) {
    std::set<std::string_view> files;
    for (const auto& problem : problems) {
        files.insert(problem.file);
    }
    beginResetModel();
    std::erase_if(problems_, [&](const Problem& earlier) { return files.contains(earlier.file); });
    problems_.insert(problems_.begin(), problems.begin(), problems.end());
    endResetModel();
}

void ProblemModel::clear() {
    beginResetModel();
    problems_.clear();
    endResetModel();
}

Cell ProblemModel::cell(int row, int column) const {
    const Problem& problem = problems_.at(static_cast<std::size_t>(row));
    switch (column) {
    case Kind:
        return problem.severity == Severity::Error ? Cell{.text = tr("✗ error"), .tone = Tone::Bad}
                                                   : Cell{.text = tr("! warning"), .tone = Tone::Muted};
    case File:
        return {shown(problem.file.substr(problem.file.rfind('/') + 1)), shown(problem.file),
                shown(problem.file)};
    case LineNumber:
        return {problem.line ? QString::number(*problem.line) : toQt(missingValue)};
    default:
        return {shown(problem.message)};
    }
}

Heading ProblemModel::heading(int column) const {
    return {
        QStringList{tr("Kind"), tr("File"), tr("Line"), tr("Cause")}.at(column), {}, column == LineNumber};
}

} // namespace ks
