#include "views/runner/measuring_form.h"

#include "models/base/text.h"
#include "views/common/widgets.h"
#include "views/runner/form_rows.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QSpinBox>

#include <algorithm>

namespace ks::runner {
namespace {

QSpinBox* makeNumber(const char* objectName, const QString& name, std::int64_t Measuring::*member,
                     const QSettings& settings) {
    const auto* option = std::ranges::find(measuringOptions, member, &MeasuringOption::member);
    auto* box = named(new QSpinBox, objectName, name);
    box->setRange(static_cast<int>(option->least), static_cast<int>(option->most));
    box->setValue(
        settings.value(QString("runner/") + objectName, static_cast<int>(Measuring().*member)).toInt());
    box->setToolTip(option->help);
    return box;
}

} // namespace

MeasuringForm::MeasuringForm(FormRows* form, QSettings& settings)
    : QObject(form), form_(form), settings_(settings),
      repeats_(makeNumber("rerunRepeats", tr("Repeats"), &Measuring::samples, settings)),
      timeout_(
          makeNumber("rerunTimeout", tr("Time-out for each case"), &Measuring::timeoutSeconds, settings)),
      timer_(makeComboBox("rerunTimer", tr("Timer"), 20)),
      grid_(named(new QLineEdit, "rerunGrid", tr("Names and their values"))),
      atOnce_(named(new QSpinBox, "rerunAtOnce", tr("The most variants at once"))),
      spread_(makeLabel("rerunSpread", Tone::Muted)) {
    timeout_->setSuffix(tr(" s"));
    auto* numbers = new QHBoxLayout;
    numbers->setSpacing(6);
    numbers->addWidget(repeats_);
    numbers->addSpacing(12);
    numbers->addWidget(new QLabel(tr("Time-out")));
    numbers->addWidget(timeout_);
    form->addRow(tr("Repeats"), numbers);

    timer_->addItems({tr("CUPTI, as on the leaderboard"), tr("CUDA events")});
    form->addRow(tr("&Timer"), timer_);
    grid_->setPlaceholderText(tr("Optional: BLOCK=128,256 STAGES=2,3"));
    grid_->setToolTip(tr("Each combination is a variant. C++ gets them as macros, and in Python each "
                         "replaces a line such as BLOCK = 128"));
    form->addRow(tr("&Sweep"), grid_);
    atOnce_->setRange(0, static_cast<int>(mostAtOnce));
    atOnce_->setSpecialValueText(tr("Every such GPU, or %1 Slurm jobs").arg(slurmJobsAtOnce));
    atOnce_->setValue(settings.value("runner/rerunAtOnce").toInt());
    form->addRow(tr("&At once"), atOnce_);
    form->addRow(QString(), spread_);

    for (auto* number : {repeats_, timeout_, atOnce_}) {
        connect(number, &QSpinBox::valueChanged, this, &MeasuringForm::changed);
    }
    connect(timer_, &QComboBox::currentIndexChanged, this, &MeasuringForm::changed);
    connect(grid_, &QLineEdit::textChanged, this, &MeasuringForm::changed);
}

void MeasuringForm::apply(JobRequest& request) const {
    request.measuring = {.samples = repeats_->value(), .timeoutSeconds = timeout_->value()};
    const bool byEvents = request.harness == HarnessKind::Native && timer_->currentIndex() == 1;
    request.timer = byEvents ? std::optional(Timer::Events) : std::nullopt;
}

Result<std::vector<Defines>, std::string> MeasuringForm::variants() const {
    // As people type it, or paste it from a command line.
    const auto text = grid_->text()
                          .replace(QRegularExpression(R"((^|\s)-D|,(?=\s*\w+\s*=)|;)"), " ")
                          .replace(QRegularExpression(R"(\s*([,=])\s*)"), "\\1");
    std::vector<std::string> terms;
    for (const auto& term : text.simplified().split(' ', Qt::SkipEmptyParts)) {
        terms.push_back(term.toStdString());
    }
    return variantsOf(terms);
}

std::optional<std::int64_t> MeasuringForm::atOnce() const {
    return atOnce_->value() > 0 ? std::optional<std::int64_t>(atOnce_->value()) : std::nullopt;
}

void MeasuringForm::load(const QString& gridKey) {
    grid_->setText(settings_.value(gridKey).toString());
}

void MeasuringForm::save(const QString& gridKey) const {
    settings_.setValue(gridKey, grid_->text());
    for (const auto* number : {repeats_, timeout_, atOnce_}) {
        settings_.setValue("runner/" + number->objectName(), number->value());
    }
}

void MeasuringForm::showFor(HarnessKind harness, const SweepPlan* sweep) {
    form_->showRowOf(timer_, harness == HarnessKind::Native);
    form_->showRowOf(atOnce_, sweep != nullptr);
    form_->showRowOf(spread_, sweep != nullptr);
    if (sweep != nullptr) {
        spread_->setText(
            tr("%1 variants, %2 at a time.").arg(sweep->variants.size()).arg(sweep->spread.devices.size()));
    }
}

} // namespace ks::runner
