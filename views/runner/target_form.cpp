#include "views/runner/target_form.h"

#include "models/session/qt_text.h"
#include "views/common/widgets.h"
#include "views/runner/form_rows.h"

#include <QComboBox>
#include <QLineEdit>

#include <algorithm>

namespace ks::runner {

TargetForm::TargetForm(FormRows* form, Surveyor& surveyor, QSettings& settings)
    : QObject(form), form_(form), surveyor_(surveyor), settings_(settings),
      place_(makeComboBox("rerunPlace", tr("Where to run"), 24)),
      device_(makeComboBox("rerunDevice", tr("GPU"), 24)), found_(makeLabel("rerunDevices", Tone::Muted)) {
    place_->addItems({tr("This machine"), tr("Another machine, through SSH"), tr("A Slurm cluster"),
                      tr("A Slurm cluster behind SSH")});
    form->addRow(tr("&Where"), place_);
    host_ = addField("rerunHost", tr("H&ost"), tr("A name from your SSH configuration, or user@host"));
    slurmOptions_ = addField("rerunSlurmOptions", tr("sr&un options"), tr("--gpus=1 --partition=…"));
    setup_ = addField("rerunSetup", tr("Set-u&p"), tr("Optional: a shell command, such as module load cuda"));
    container_ = addField("rerunContainer", tr("&Container"),
                          tr("Optional: docker run --rm -i --gpus all IMAGE, or apptainer exec --nv IMAGE"));
    harnessPath_ =
        addField("rerunHarnessPath", tr("Progra&m"), tr("Optional: the path of kernelscope-harness"));
    solPath_ = addField("rerunSolPath", tr("Progra&m"), tr("Optional: the path of sol-execbench"));

    auto* find = makeButton("rerunFindDevices", tr("Find GPUs"));
    find->setAutoDefault(false);
    form->addRow(tr("&GPU"), device_, find);
    found_->setAlignment(Qt::AlignTop);
    found_->setMinimumHeight(3 * found_->fontMetrics().lineSpacing());
    form->addRow(QString(), found_);
    form->setRowStretch(form->rowCount() - 1, 1);

    place_->setCurrentIndex(std::clamp<int>(settings.value("runner/place").toInt(), Here, SlurmBehindSsh));
    connect(place_, &QComboBox::currentIndexChanged, this, [this] {
        save();
        load();
    });
    connect(find, &QPushButton::clicked, this,
            [this] { fault() ? found_->setText(toQt(*fault())) : surveyor_.ask(target()); });
    connect(device_, &QComboBox::activated, this, &TargetForm::changed);
    connect(&surveyor, &Surveyor::changed, this, &TargetForm::refresh);
}

QLineEdit* TargetForm::addField(const char* name, const QString& label, const QString& placeholder) {
    auto* field = named(new QLineEdit, name, QString(label).remove('&'));
    field->setPlaceholderText(placeholder);
    form_->addRow(label, field);
    connect(field, &QLineEdit::textEdited, this, &TargetForm::refresh);
    fields_ << field;
    return field;
}

// Each place has its own paths and set-up.
QString TargetForm::keyOf(const QLineEdit* field) const {
    return QString("runner/place%1/%2").arg(loadedPlace_).arg(field->objectName());
}

void TargetForm::load() {
    loadedPlace_ = place_->currentIndex();
    for (auto* field : fields_) {
        field->setText(
            settings_.value(keyOf(field), field == slurmOptions_ ? toQt(Target().slurmOptions) : "")
                .toString());
    }
    // Earlier versions saved their default, which gives too little memory.
    if (slurmOptions_->text() == "--gpus=1") {
        slurmOptions_->setText(toQt(Target().slurmOptions));
    }
    // Another machine or a container is asked only when the user says so.
    if (loadedPlace_ == Here && target().container.empty() && surveyor_.answerOf(target()) == nullptr &&
        !surveyor_.asking(target())) {
        surveyor_.ask(target());
    }
    refresh();
}

void TargetForm::save() const {
    settings_.setValue("runner/place", place_->currentIndex());
    for (const auto* field : fields_) {
        settings_.setValue(keyOf(field), field->text());
    }
}

Target TargetForm::target() const {
    const auto textOf = [](const QLineEdit* field) { return field->text().trimmed().toStdString(); };
    return {.sshHost = textOf(host_),
            .slurm = loadedPlace_ == Slurm || loadedPlace_ == SlurmBehindSsh,
            .slurmOptions = textOf(slurmOptions_),
            .setup = textOf(setup_),
            .container = textOf(container_),
            .harnessPath = textOf(harnessPath_),
            .solExecBenchPath = textOf(solPath_)};
}

std::int64_t TargetForm::device() const {
    return std::max(0, device_->currentIndex());
}

std::optional<DeviceList> TargetForm::gpus() const {
    const Survey* answer = surveyor_.answerOf(target());
    return answer != nullptr && answer->reached ? std::optional(answer->gpus) : std::nullopt;
}

std::optional<std::string> TargetForm::fault() const {
    const bool lacksHost =
        (loadedPlace_ == Ssh || loadedPlace_ == SlurmBehindSsh) && target().sshHost.empty();
    return lacksHost ? "Name the SSH host" : target().fault();
}

void TargetForm::setHarness(HarnessKind harness) {
    harness_ = harness;
    refresh();
}

void TargetForm::refresh() {
    form_->showRowOf(host_, loadedPlace_ == Ssh || loadedPlace_ == SlurmBehindSsh);
    form_->showRowOf(slurmOptions_, target().slurm);
    form_->showRowOf(harnessPath_, harness_ == HarnessKind::Native);
    form_->showRowOf(solPath_, harness_ == HarnessKind::SolExecBench);

    const Survey* answer = fault() ? nullptr : surveyor_.answerOf(target());
    const int chosen = device_->currentIndex();
    device_->clear();
    for (const auto& device : answer != nullptr ? answer->gpus.devices : std::vector<DeviceInfo>()) {
        device_->addItem(QString("%1: %2").arg(device.index).arg(shown(device.label())));
    }
    // A GPU that was chosen stays chosen until the target says that it has no such one.
    while (answer == nullptr && device_->count() <= std::max(chosen, 0)) {
        device_->addItem(tr("GPU %1").arg(device_->count()));
    }
    device_->setEnabled(device_->count() > 0);
    device_->setPlaceholderText(device_->count() > 0 ? QString() : tr("None found"));
    device_->setCurrentIndex(std::min(std::max(chosen, 0), device_->count() - 1));
    found_->setText(fault() ? QString() : surveyor_.summary(target(), harness_));
    emit changed();
}

} // namespace ks::runner
