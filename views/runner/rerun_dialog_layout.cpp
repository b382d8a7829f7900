#include "models/session/qt_text.h"
#include "views/common/table_view.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/runner/form_rows.h"
#include "views/runner/job_view.h"
#include "views/runner/measuring_form.h"
#include "views/runner/rerun_dialog.h"
#include "views/runner/source_opener.h"
#include "views/runner/target_form.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShortcut>

#include <algorithm>

namespace ks::runner {
namespace {

/// Enter takes the next step, whichever of these was pressed last.
QPushButton* makeSideButton(const char* objectName, const QString& text) {
    auto* button = makeButton(objectName, text);
    button->setAutoDefault(false);
    return button;
}

} // namespace

void RerunDialog::chooseFolder(const QString& title, const QString& start,
                               const std::function<void(const QString&)>& then) {
    auto* dialog = new QFileDialog(this, title, start);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, then);
    dialog->open();
}

QPushButton* RerunDialog::makeChooser(QLineEdit* field, const QString& title, bool folder) {
    auto* choose = makeSideButton(qPrintable(field->objectName() + "Chooser"), tr("Choose…"));
    choose->setAccessibleName(title);
    connect(choose, &QPushButton::clicked, this, [=, this] {
        const auto take = [field](const QString& path) { field->setText(path); };
        if (folder) {
            chooseFolder(title, field->text(), take);
            return;
        }
        auto* dialog = new QFileDialog(this, title, field->text().isEmpty() ? folder_->text() : field->text(),
                                       tr("Solutions (*.json *.py *.cu *.cpp)"));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, field, take);
        dialog->open();
    });
    return choose;
}

QLayout* RerunDialog::makeForm(Surveyor& surveyor) {
    form_ = new FormRows;

    auto* choices = new QHBoxLayout;
    harnesses_ = addChoices(
        choices, this,
        {{"rerunNative", tr("Kernelscope's, for CUDA C++")}, {"rerunSol", tr("NVIDIA's sol-execbench")}});

    form_->addRow(tr("Harness"), choices);

    language_ = makeComboBox("rerunLanguage", tr("Language"), 24);
    language_->addItems({tr("PyTorch: starts as the official reference"), tr("Triton"), tr("CUDA C++")});
    form_->addRow(tr("&Kernel"), language_);
    folder_ = named(new QLineEdit, "rerunFolder", tr("Folder"));
    form_->addRow(tr("Job &folder"), folder_, makeChooser(folder_, tr("Choose the folder"), true));
    solution_ = named(new QLineEdit, "rerunSolution", tr("Solution"));
    solution_->setPlaceholderText(tr("The folder's solution.json, or another, or a .py or .cu file"));
    form_->addRow(tr("So&lution"), solution_, makeChooser(solution_, tr("Choose the solution"), false));
    entry_ = named(new QLineEdit("run"), "rerunEntry", tr("The function to call"));
    form_->addRow(tr("Fu&nction"), entry_);

    target_ = new TargetForm(form_, surveyor, settings_);
    return form_;
}

QLayout* RerunDialog::makeCases() {
    cases_ = new CaseChoiceModel(this);
    auto* table = named(new TableView(cases_), "rerunCases", tr("Cases to run"));
    table->setFlexibleColumns({1});
    table->setEmptyText(tr("The folder's cases appear here."));
    auto* toggle = new QShortcut(Qt::Key_Space, table, [this, table] {
        for (const int row : table->selectedRows()) {
            const auto state = *cases_->cell(row, 0).checked ? Qt::Unchecked : Qt::Checked;
            cases_->setData(cases_->index(row, 0), static_cast<int>(state), Qt::CheckStateRole);
        }
    });
    toggle->setContext(Qt::WidgetShortcut);

    auto* heading = new QHBoxLayout;
    heading->addWidget(caseCount_ = makeLabel("rerunCaseCount"), 1);
    for (const bool all : {true, false}) {
        auto* button = makeToolButton(all ? "rerunAllCases" : "rerunNoCases", all ? tr("All") : tr("None"));
        connect(button, &QToolButton::clicked, this, [this, all] { cases_->chooseAll(all); });
        heading->addWidget(button);
    }
    auto* column = new QVBoxLayout;
    column->setSpacing(4);
    column->addLayout(heading);
    column->addWidget(table, 1);
    auto* rows = new FormRows;
    measuring_ = new MeasuringForm(rows, settings_);
    column->addSpacing(4);
    column->addLayout(rows);
    return column;
}

QLayout* RerunDialog::makeFooter() {
    notice_ = new Banner("rerunNotice", Banner::Kind::Caution);
    notice_->addButton(readReference_ = makeSideButton("rerunReadReference", tr("Read it")));
    connect(readReference_, &QPushButton::clicked, this, [this] {
        if (const auto made = plan()) {
            showPython(tr("The reference of %1").arg(shown(made->base.operation)),
                       made->base.reference.value_or(""), this);
        }
    });
    notice_->addButton(createFrom_ = makeSideButton("rerunCreateFrom", tr("From a sol-execbench problem…")));
    notice_->addButton(create_ = makeSideButton("rerunCreate", tr("Create it")));
    setRole(create_, "primary");
    connect(create_, &QPushButton::clicked, this, [this] { createFolder(std::nullopt); });
    connect(createFrom_, &QPushButton::clicked, this, [this] {
        chooseFolder(tr("Choose the folder with definition.json and workload.jsonl"), {},
                     [this](const QString& path) { createFolder(path.toStdString()); });
    });

    command_ = makeTextPane("rerunCommand", tr("What will be executed"));
    command_->setPlaceholderText(tr("What will be executed appears here."));
    command_->setFixedHeight(command_->fontMetrics().lineSpacing() * 5 + 10);

    edit_ = makeSideButton("rerunEdit", tr("Edit the kernel"));
    connect(edit_, &QPushButton::clicked, this, [this] {
        if (const auto made = plan()) {
            openSource(QString::fromStdString(made->base.mainSource()), 1, settings_, this);
        }
    });
    auto* close = makeSideButton("rerunClose", tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    start_ = makeButton("rerunStart", tr("Start"));

    setRole(start_, "primary");
    connect(start_, &QPushButton::clicked, this, &RerunDialog::start);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(6);
    buttons->addWidget(edit_);
    buttons->addStretch();
    buttons->addWidget(close);
    buttons->addWidget(start_);

    auto* column = new QVBoxLayout;
    column->setSpacing(8);
    column->addWidget(notice_);
    column->addWidget(command_);
    column->addLayout(buttons);
    return column;
}

} // namespace ks::runner
