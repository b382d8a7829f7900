#include "views/dialogs/hardware_dialogs.h"

#include "models/hardware/typed_peaks.h"
#include "models/library/setting_store.h"
#include "models/limits/formula_checks.h"
#include "models/reports/sheets/problem_sheets.h"
#include "models/trials/assessor.h"
#include "views/common/prompts.h"
#include "views/common/sheet_view.h"
#include "views/common/translated.h"
#include "views/dialogs/form_dialog.h"

#include <algorithm>

namespace ks {
namespace {

/// The names that a formula may use.
QString axisNamesOf(const ProblemFacts& facts, const Assessor& assessor) {
    const auto cases = casesForFormulas(facts, assessor);
    QStringList names;
    for (const auto& axis : facts.model.completed(cases.empty() ? Axes() : cases.front())) {
        names << shown(axis.name);
    }
    return names.join(", ");
}

} // namespace

void editPeaks(QWidget* parent, LibrarySession& library, const std::string& gpu) {
    const GpuPeaks* known = peaksOf(gpu, library.notebook()->gpus);
    const auto before = TypedPeaks::of(known != nullptr ? *known : GpuPeaks{gpu});
    auto* dialog = new FormDialog(
        parent, tr("A GPU's peaks"),
        tr("As its maker states them, without sparsity. Only the bandwidth is needed."), tr("Save"));
    auto* name = dialog->addField("peakName", tr("&Name"), tr("As its driver has it"), shown(before.name));
    QStringList labels{tr("Memory, GB/s")};
    for (const auto precision : precisionNames) {
        labels << tr("%1, TFLOP/s").arg(toQt(precision));
    }
    labels << tr("Last cache, MiB") << tr("SMs");
    QList<QLineEdit*> fields;
    for (const auto& figure : before.figures) {
        fields << dialog->addField(qPrintable(QString("peak%1").arg(fields.size())), labels.at(fields.size()),
                                   {}, toQt(figure));
    }
    dialog->openFor(
        library,
        [name, fields] {
            TypedPeaks typed{name->text().toStdString()};
            std::ranges::transform(fields, typed.figures.begin(),
                                   [](const QLineEdit* field) { return field->text().toStdString(); });
            return [typed](Library& store) {
                const auto peaks = typed.checked();
                return peaks ? store.settings().remember(*peaks) : peaks.error();
            };
        },
        [](Done) {});
}

void showGpus(QWidget* parent, LibrarySession& library, Selection& selection) {
    auto* dialog = new QDialog(parent);
    auto* layout =
        dialogLayout(dialog, "gpusDialog", tr("GPUs"),
                     tr("The dense peaks that floors and rooflines rest on, in GB/s and TFLOP/s."));
    auto* table = named(new SheetView(selection), "gpus", tr("GPUs"));
    auto* change = makeButton("changeGpu", tr("Change…"));
    auto* reset = makeButton("resetGpu", tr("Take mine back"));
    auto* add = makeButton("addGpu", tr("Add…"));
    setRole(table, "field");
    layout->addWidget(table, 1);
    addButtons(dialog, {change, reset}, add, tr("Close"));
    const auto current = [table] {
        return table->sheet().columns.front().shown(table->currentItem().value());
    };
    const auto enable = [=, &library] {
        change->setEnabled(table->currentItem().has_value());
        // The user's own come first.
        reset->setEnabled(table->currentItem() && table->currentItem() < library.notebook()->gpus.size());
    };
    const auto fill = [=, &library] {
        table->setSheet(peaksSheet(library.notebook()->gpus));
        enable();
    };
    QObject::connect(&library, &LibrarySession::contentsChanged, dialog, fill);
    QObject::connect(table, &SheetView::itemPicked, dialog, enable);
    QObject::connect(table, &SheetView::activated, change, &QPushButton::click);
    QObject::connect(add, &QPushButton::clicked, dialog,
                     [dialog, &library] { editPeaks(dialog, library, ""); });
    QObject::connect(change, &QPushButton::clicked, dialog,
                     [=, &library] { editPeaks(dialog, library, current()); });
    QObject::connect(reset, &QPushButton::clicked, dialog, [=, &library] {
        library.perform([gpu = current()](Library& store) { return store.settings().forgetPeaks(gpu); });
    });
    fill();
    dialog->resize(860, 560);
    dialog->open();
}

void editFormulas(QWidget* parent, LibrarySession& library, const SnapshotPtr& snapshot,
                  const std::string& problem) {
    const auto notebook = library.notebook();
    Limits limits(*snapshot, *notebook);
    const auto facts = std::make_shared<const ProblemFacts>(factsOf(problem, nullptr, limits));
    const auto before = TypedFormulas::of(facts->model.own());
    const auto known = flopFormulaOf(facts->model.operation());
    const auto precision = productPrecisionOf(facts->model.operation());
    auto* dialog = new FormDialog(parent, tr("Formulas"), shown(problem), tr("Save"));
    auto* flops =
        dialog->addField("flopFormula", tr("&FLOPs"),
                         known ? shown(known->expression) : tr("Such as 2 * m * n * k"), shown(before.flops));
    auto* bytes = dialog->addField("byteFormula", tr("&Bytes"), tr("Each tensor once"), shown(before.bytes));
    auto* type =
        dialog->addField("formulaPrecision", tr("&Precision"),
                         precision ? toQt(nameOf(*precision)) : tr("fp4, fp8, bf16, tf32, fp32 or fp64"),
                         toQt(before.precision));
    auto* axes = makeLabel("formulaAxes", Tone::Muted);
    axes->setText(axisNamesOf(*facts, *library.assessor()));
    dialog->addRow(tr("Axes"), axes);
    dialog->setMinimumWidth(680);
    dialog->openFor(
        library,
        [=, assessor = library.assessor()] {
            const TypedFormulas typed{bytes->text().toStdString(), flops->text().toStdString(),
                                      type->text().toStdString()};
            // The facts point into the snapshot.
            return [typed, facts, assessor, kept = snapshot](Library& store) {
                const auto own = checkedFormulas(typed, *facts, *assessor);
                return own ? store.settings().remember(*own) : own.error();
            };
        },
        [](Done) {});
}

} // namespace ks
