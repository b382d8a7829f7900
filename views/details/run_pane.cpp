#include "views/details/run_pane.h"

#include "models/catalog/digest_checks.h"
#include "models/catalog/names.h"
#include "models/limits/limits.h"
#include "models/reports/display.h"
#include "models/reports/distance_text.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/dialogs/note_dialog.h"

#include <ranges>

namespace ks {

RunPane::RunPane(Selection& selection, LibrarySession& library, RunActions& actions)
    : SelectionPane(selection, tr("Select a run to read its details.")), library_(library),
      name_(makeLabel("runName")), value_(makeLabel("runValue")),
      statistic_(makeLabel("runStatistic", Tone::Muted)), standing_(makeLabel("runStanding")),
      source_(makeLabel("runSourceLine")), distance_(makeLabel("runDistance")),
      context_(makeLabel("runContext", Tone::Muted)), mismatch_(makeLabel("runMismatch", Tone::Bad)),
      report_(named(new ReportView, "runReport", tr("Run details"))) {
    name_->setFont(Theme::font(1, QFont::Medium));
    value_->setFont(Theme::font(2, QFont::Medium));
    value_->setWordWrap(false);
    statistic_->setContentsMargins(2, 0, 0, QFontMetrics(value_->font()).descent() - fontMetrics().descent());
    source_->setToolTip(
        toolTipOf(tr("As published by the source. Measurements, below, says what these mean.")));
    context_->setToolTip(toolTipOf(
        tr("Source-native: ranked by the source's own figures, and only equal values tie.\n"
           "Strict: runs whose 95% intervals overlap also tie.\nStale: observed more than 180 days ago.")));
    setFocusProxy(report_);

    auto* figure = new QHBoxLayout;
    figure->addWidget(value_);
    figure->addWidget(statistic_, 1, Qt::AlignBottom);
    auto* compare = makeButton(actions.compareWithLeader(), tr("Compare with #1"));
    setRole(compare, "primary");
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(0, 4, 0, 2);
    buttons->setSpacing(6);
    buttons->addWidget(compare);
    buttons->addWidget(makeButton(actions.choose(), tr("Choose")));
    buttons->addWidget(makeButton(actions.cite(), tr("Cite")));
    buttons->addWidget(makeButton(actions.addNote(), tr("Note…")));
    buttons->addWidget(makeButton(actions.rerun(), tr("Rerun…")));
    buttons->addStretch();

    auto* heading = addPadded(content());
    heading->addWidget(name_);
    heading->addLayout(figure);
    for (auto* label : {standing_, source_, distance_, context_, mismatch_}) {
        heading->addWidget(label);
    }
    heading->addLayout(buttons);
    content()->addWidget(report_, 1);

    connect(report_, &ReportView::manifestWanted, this, &RunPane::manifestWanted);
    connect(report_, &ReportView::problemWanted, actions.showProblem(), &QAction::trigger);
    connect(report_, &ReportView::codeWanted, actions.readCode(), &QAction::trigger);
    connect(report_, &ReportView::noteWanted, actions.addNote(), &QAction::trigger);
    connect(report_, &ReportView::issueWanted, actions.reportIssue(), &QAction::trigger);
    const auto onNote = [this](auto act) {
        return [this, act](const QString& id) {
            if (const auto note = library_.notebook()->findNote(id.toStdString())) {
                act(this, library_, *note);
            }
        };
    };
    connect(report_, &ReportView::noteEditWanted, this, onNote(editNote));
    connect(report_, &ReportView::noteDeletionWanted, this, onNote(deleteNote));
    connect(report_, &ReportView::copyWanted, &actions,
            [&actions](const QString& digest) { actions.copy(digest, tr("the digest")); });
    connect(
        report_, &ReportView::groupWanted, &selection,
        [&selection](const Digest& run) {
            if (const Run* first = selection.snapshot()->find(run)) {
                selection.selectGroup(*first->group);
            }
        },
        Qt::QueuedConnection); // The report can't be replaced while it handles the click.
}

void RunPane::showRun(const Run& run) {
    const auto manifests = library_.manifestsOf(run);
    const auto& primary = run.record->primary;
    const bool failed = run.record->status != Status::Passed;
    name_->setText(shown(runLabel(run)));
    value_->setText(primary  ? toQt(formatPrimary(run))
                    : failed ? toQt("✗ " + statusText(run.record->status))
                             : tr("No measurement"));
    setTone(value_, failed ? Tone::Bad : Tone::Normal);
    statistic_->setText(toQt(joined({primary ? statisticText(run, *primary) : "",
                                     primary && primary->samples ? counted(*primary->samples, "sample") : "",
                                     run.fictional() ? "fictional" : ""})));
    standing_->setText(toQt(standingLine(run)));
    setOptionalText(source_, toQt(sourceLine(*run.record)));
    const auto distance = Limits(*selection().snapshot(), selection().notebook()).ofRun(run);
    setOptionalText(distance_, toQt(distanceLine(distance)));
    // Laying out hundreds would hold the window up, and the page Notes lists all.
    constexpr std::ptrdiff_t mostNotes = 10;
    std::vector<Note> notes;
    std::ptrdiff_t count = 0;
    for (const Note& note : selection().notebook().notes | std::views::reverse) {
        if (note.run == run.digest() && ++count <= mostNotes) {
            notes.insert(notes.begin(), note);
        }
    }
    context_->setText(
        toQt(joined({contextLine(run, currentTime()), count == 0 ? "" : counted(count, "note")})) +
        (count > mostNotes ? tr(", the last %1 below").arg(mostNotes) : ""));
    const auto checks = checkDigests(run, manifests);
    setOptionalText(mismatch_, anyMismatch(checks) ? toQt(digestSummary(checks)) : "");
    report_->setReport(run, reportOn(run, manifests, distance, notes),
                       selection().snapshot()->groupsOfOperation(*run.group));
}

} // namespace ks
