#include "views/results/trial_summary.h"

#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/placing_text.h"
#include "models/reports/trial_report.h"
#include "models/session/qt_text.h"
#include "models/trials/profile.h"
#include "models/trials/tools.h"
#include "views/common/theme.h"
#include "views/dialogs/tool_dialogs.h"

#include <fmt/format.h>

namespace ks {

TrialSummary::TrialSummary()
    : buttons_(new QHBoxLayout), title_(makeLabel("trialTitle")),
      subtitle_(makeLabel("trialSubtitle", Tone::Muted)), wouldBe_(makeLabel("wouldBe")),
      latencyGap_(makeLabel("latencyGap")), scoreGap_(makeLabel("scoreGap")),
      notice_(new Banner("trialNotice", Banner::Kind::Caution)),
      chooseLink_(makeButton("chooseLink", tr("Choose the link…"))),
      giveFacts_(makeButton("giveFacts", tr("Say which…"))), caveat_(makeLabel("trialCaveat", Tone::Muted)),
      calibration_(named(new QDoubleSpinBox, "calibration", tr("Calibration"))),
      calibrationCaption_(makeLabel("calibrationCaption", Tone::Muted)),
      stack_(makeComboBox("trialStack", tr("The stack to project onto"), 9)) {
    title_->setFont(Theme::font(1.25, QFont::Medium));
    caveat_->setFont(Theme::font(0.9));
    calibrationCaption_->setFont(Theme::font(0.9));
    calibrationCaption_->setWordWrap(false);
    calibration_->setLocale(QLocale::c());
    calibration_->setRange(leastCalibration, greatestCalibration);
    calibration_->setDecimals(3);
    calibration_->setSingleStep(0.05);
    calibration_->setPrefix("× ");
    calibration_->setKeyboardTracking(false);
    calibration_->findChild<QWidget*>()->setAccessibleName(tr("Calibration"));
    calibration_->setToolTip(
        toolTipOf(tr("Your times on this GPU are multiplied by this before they are scored.\n"
                     "To find it, divide an official time of yours by the same kernel's here.")));

    auto* column = addPadded(pageLayout(this));
    auto* heading = new QHBoxLayout;
    heading->setSpacing(6);
    heading->addWidget(title_, 1);
    heading->addLayout(buttons_);
    column->addLayout(heading);
    column->addWidget(subtitle_);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 4, 0, 4);
    row->setSpacing(26);
    verdict_ = addFigure(row, "trialVerdict");
    geomean_ = addFigure(row, "trialGeomean");
    score_ = addFigure(row, "trialScore");
    faster_ = addFigure(row, "trialFaster");
    rank_ = addFigure(row, "trialRank");
    scoreRank_ = addFigure(row, "trialScoreRank");
    row->addStretch();
    auto* control = new QVBoxLayout;
    control->setSpacing(0);
    control->addWidget(calibration_);
    control->addWidget(calibrationCaption_);
    row->addLayout(control);
    column->addLayout(row);

    auto* gaps = new QVBoxLayout;
    gaps->setSpacing(2);
    wouldBe_->setFont(Theme::font(1.1, QFont::Medium));
    gaps->addWidget(wouldBe_);
    gaps->addWidget(latencyGap_);
    gaps->addWidget(scoreGap_);
    auto* against = new QHBoxLayout;
    against->addLayout(gaps, 1);
    against->addWidget(stack_, 0, Qt::AlignTop);
    column->addLayout(against);
    column->addWidget(notice_);
    column->addWidget(caveat_);

    notice_->addButton(giveFacts_);
    notice_->addButton(chooseLink_);
    connect(giveFacts_, &QPushButton::clicked, this, &TrialSummary::factsWanted);
    connect(chooseLink_, &QPushButton::clicked, this, &TrialSummary::linkWanted);
    connect(calibration_, &QDoubleSpinBox::valueChanged, this, &TrialSummary::calibrated);
    connect(stack_, &QComboBox::activated, this,
            [this](int index) { emit stackChosen(stack_->itemData(index).toString()); });
}

TrialSummary::Figure TrialSummary::addFigure(QHBoxLayout* row, const char* objectName) {
    const Figure figure{makeLabel(objectName),
                        makeLabel(qPrintable(QString(objectName) + "Caption"), Tone::Muted)};
    figure.value->setFont(Theme::font(1.45, QFont::Medium));
    figure.caption->setFont(Theme::font(0.9));
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    for (auto* label : {figure.value, figure.caption}) {
        label->setWordWrap(false);
        column->addWidget(label);
    }
    row->addLayout(column);
    return figure;
}

void TrialSummary::Figure::set(const std::string& text, const QString& what) const {
    setOptionalText(value, toQt(text));
    setOptionalText(caption, text.empty() ? QString() : what);
}

void TrialSummary::present(const Assessment& assessment, Manner manner) {
    // Each label that appears would otherwise lay out the whole page at once, with its table and chart.
    layout()->setEnabled(false);
    const Trial& trial = *assessment.trial;
    const auto report = trialReport(assessment);
    const auto note = shown(replaced(trial.note, "\n", " "));
    title_->setText(shown(trial.title()));
    subtitle_->setText(tr("Your trial %1").arg(trial.id) + " · " +
                       shown(joined({assessment.link->problemName, trial.gpu.value_or(""),
                                     (trial.observedAt ? "" : "added ") + trial.date().date()})) +
                       (note.isEmpty() ? "" : " · " + (note.size() > 200 ? note.left(200) + "…" : note)));
    showFigures(assessment);
    if (isProfile(trial)) {
        // Its launches are of different kernels, and have figures of their own.
        verdict_.set("", {});
        geomean_.set("", {});
    }
    showStacks(assessment);
    verdict_.value->setToolTip(toolTipOf(shown(report.verdict)));
    const auto wouldBe = wouldBeLine(assessment);
    setOptionalText(wouldBe_, wouldBe.empty() ? "" : shown(wouldBe) + '.');
    setOptionalText(latencyGap_, manner.brief ? "" : shown(report.latencyGap));
    setOptionalText(scoreGap_, manner.brief ? "" : shown(report.scoreGap));
    stack_->setHidden(manner.brief || stack_->isHidden());
    const SuiteLink& link = *assessment.link;
    const bool inDoubt = (link.guessed() && !link.identified) || !link.alternatives.empty() ||
                         link.problemName == unknownOperation;
    const bool lacking = lacksFacts(*assessment.listed, link);
    chooseLink_->setVisible(inDoubt && !lacking);
    giveFacts_->setVisible(lacking);
    const auto missing = lacking && !trial.gpu
                             ? "Its file names no GPU, so it is set against no result that does."
                             : report.missing;
    notice_->setText(shown(
        joined({manner.brief && !inDoubt && !lacking ? "" : missing, joined(report.warnings, " ")}, " ")));
    const auto& projection = assessment.projection;
    const auto known =
        projection && projection->atLeast() ? sentenceOf(fieldLine(*projection)) + ' ' : QString();
    setOptionalText(caveat_, manner.brief ? "" : (known + shown(report.caveat)).trimmed());

    // It matters only where there is something to score or rank against.
    const bool matters = trial.gpu && trial.harness != tools::gpuMode &&
                         (assessment.link->boundsHold || !assessment.link->groups.empty());
    calibration_->setVisible(matters || assessment.options.calibration != 1);
    calibrationCaption_->setHidden(calibration_->isHidden());
    calibrationCaption_->setText(
        tr("calibration of %1").arg(shown(shortGpuName(trial.gpu.value_or(""))).left(16)));
    if (!manner.savingCalibration && calibration_->value() != assessment.options.calibration) {
        const QSignalBlocker notTheUser(calibration_);
        calibration_->setValue(assessment.options.calibration);
    }
    layout()->setEnabled(true);
    layout()->invalidate();
}

void TrialSummary::showFigures(const Assessment& assessment) {
    const auto verdict = verdictOf(assessment);
    const auto cases = std::ssize(assessment.trial->cases);
    verdict_.set(
        sentenceOf(nameOf(verdict)).chopped(1).toStdString(),
        verdict == TrialVerdict::Incomplete
            ? tr("%1 of %2 cases run").arg(assessment.suiteCasesRun).arg(assessment.link->suite->cases.size())
        : verdict == TrialVerdict::Unchecked
            ? tr("%1 of %2 measured").arg(assessment.passed + assessment.unchecked).arg(cases)
            : tr("%1 of %2 passed").arg(assessment.passed).arg(cases));
    setTone(verdict_.value, verdict == TrialVerdict::Failed ? Tone::Bad
                            : verdict == TrialVerdict::Complete || verdict == TrialVerdict::Passed
                                ? Tone::Good
                                : Tone::Normal);

    const double factor = assessment.options.calibration;
    const auto& geomean = assessment.geomeanNs;
    geomean_.set(shown(geomeanText(assessment)).toStdString(),
                 factor != 1 && geomean  ? tr("%1 calibrated").arg(toQt(formatDuration(*geomean * factor)))
                 : assessment.failed > 0 ? tr("geometric mean of the passed")
                                         : tr("geometric mean"));
    score_.set(assessment.solScore ? formatScore(*assessment.solScore) : "", tr("SOL score"));
    faster_.set(
        assessment.fasterCases ? fmt::format("{}/{}", *assessment.fasterCases, assessment.suiteCasesRun) : "",
        tr("faster than baseline"));
    const auto& projection = assessment.projection;
    const auto place = [&](std::optional<int> rank) {
        return rank ? (projection->approximate ? "≈ " : "") + placeText(*projection, *rank) : "";
    };
    rank_.set(projection ? place(projection->rank) : "", tr("projected, by latency"));
    scoreRank_.set(projection ? place(projection->scoreRank) : "", tr("projected, by SOL score"));
}

void TrialSummary::showStacks(const Assessment& assessment) {
    stack_->clear();
    for (const Group* group : assessment.link->groups) {
        if (const auto stack = stackOf(*group); stack && stack_->findData(toQt(*stack)) < 0) {
            stack_->addItem(tr("Stack %1").arg(shown(*stack)), toQt(*stack));
        }
        if (group == assessment.group()) {
            stack_->setCurrentIndex(stack_->count() - 1);
        }
    }
    stack_->setVisible(assessment.projection && stack_->count() > 0);
}

} // namespace ks
