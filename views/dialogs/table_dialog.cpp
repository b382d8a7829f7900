#include "views/dialogs/table_dialog.h"

#include "models/formats/tools/table_columns.h"
#include "models/session/qt_text.h"
#include "views/common/widgets.h"
#include "views/dialogs/dialog_parts.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QTableWidget>

#include <fmt/format.h>

namespace ks {
namespace {

enum Role { Unused, Axis, Value };

/// More can't be told apart here, and stay unused.
constexpr std::size_t maxColumns = 200;

std::optional<std::string> given(const QString& text) {
    return text.trimmed().isEmpty() ? std::nullopt : std::optional(text.trimmed().toStdString());
}

QComboBox* makeChoice(const char* name, const QString& label, const QStringList& items, const QString& hint,
                      const std::optional<std::string>& value) {
    auto* box = makeComboBox(name, label, 24);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->addItems(items);
    box->setCurrentText(toQt(value.value_or("")));
    box->lineEdit()->setPlaceholderText(hint);
    return box;
}

} // namespace

TableDialog::TableDialog(QWidget* parent, const TableQuestion& question, const QStringList& gpus)
    : QDialog(parent), heading_(question.heading), key_(question.guess.heading),
      unit_(makeChoice("tableUnit", tr("Unit"), {"ns", "µs", "ms", "s", "GB/s", "TFLOP/s", "GFLOP/s"},
                       tr("Of the values whose headings have none"), question.guess.layout.unit)),
      gpu_(makeChoice("tableGpu", tr("GPU"), gpus, tr("Optional"), question.guess.gpu)),
      operation_(named(new QLineEdit(toQt(question.guess.operation.value_or(""))), "tableOperation",
                       tr("Operation"))),
      outcome_(makeLabel("tableOutcome")), proceed_(makeButton("importTable", tr("Import"))) {
    auto* layout = dialogLayout(this, "tableDialog", tr("What does this table hold?"),
                                shown(std::filesystem::path(question.file).filename().string()) + '\n' +
                                    tr("Each column of values becomes a trial. Your answers hold for every "
                                       "table with this heading."));
    layout->addWidget(makePreview(question), 1);
    operation_->setPlaceholderText(tr("Optional: what was measured, such as layer_norm"));
    auto* form = new QFormLayout;
    form->addRow(tr("Unit"), unit_);
    form->addRow(tr("GPU"), gpu_);
    form->addRow(tr("Operation"), operation_);
    layout->addLayout(form);
    layout->addWidget(outcome_);
    QList<QPushButton*> others;
    if (question.input.discovered) {
        others << makeButton("ignoreTable", tr("Never ask about such tables"));
        connect(others.front(), &QPushButton::clicked, this, [this] {
            emit answered({key_});
            accept();
        });
    }
    addButtons(this, others, proceed_, tr("Skip"));
    resize(fontMetrics().averageCharWidth() * 105, fontMetrics().height() * 34);

    connect(unit_, &QComboBox::currentTextChanged, this, &TableDialog::showOutcome);
    connect(proceed_, &QPushButton::clicked, this, [this] {
        emit answered(answer());
        accept();
    });
    showOutcome();
    (proceed_->isEnabled() ? static_cast<QWidget*>(proceed_) : unit_)->setFocus();
}

QWidget* TableDialog::makePreview(const TableQuestion& question) {
    const int columns = static_cast<int>(std::min(heading_.size(), maxColumns));
    auto* preview = named(new QTableWidget(static_cast<int>(question.firstRows.size()) + 1, columns),
                          "tablePreview", tr("The table's first rows"));
    preview->verticalHeader()->hide();
    preview->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    preview->setEditTriggers(QAbstractItemView::NoEditTriggers);
    preview->setSelectionMode(QAbstractItemView::NoSelection);
    preview->setFocusPolicy(Qt::NoFocus);
    preview->setWordWrap(false);
    preview->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    const TableLayout& guess = question.guess.layout;
    for (int column = 0; column < columns; ++column) {
        const auto place = static_cast<std::size_t>(column);
        const auto& name = heading_[place];
        preview->setHorizontalHeaderItem(column, new QTableWidgetItem(shown(name)));
        auto* role = roles_.emplace_back(makeComboBox("columnRole", shown(name), 10));
        role->addItems({tr("Not used"), tr("Parameter"), tr("Value")});
        role->setCurrentIndex(std::ranges::count(guess.axes, name) > 0     ? Axis
                              : std::ranges::count(guess.values, name) > 0 ? Value
                                                                           : Unused);
        role->setEnabled(!name.empty());
        connect(role, &QComboBox::currentIndexChanged, this, &TableDialog::showOutcome);
        preview->setCellWidget(0, column, role);
        for (int row = 1; const auto& cells : question.firstRows) {
            preview->setItem(row++, column,
                             new QTableWidgetItem(place < cells.size() ? shown(cells[place]) : QString()));
        }
        preview->setColumnWidth(column, std::clamp(fontMetrics().horizontalAdvance(shown(name)) + 30,
                                                   role->sizeHint().width() + 10, 300));
    }
    preview->setRowHeight(0, roles_.front()->sizeHint().height() + 4);
    return preview;
}

KnownTable TableDialog::answer() const {
    KnownTable table{
        key_, {.unit = given(unit_->currentText())}, given(gpu_->currentText()), given(operation_->text())};
    for (std::size_t place = 0; place < roles_.size(); ++place) {
        if (const int role = roles_[place]->currentIndex(); role != Unused) {
            (role == Axis ? table.layout.axes : table.layout.values).push_back(heading_[place]);
        }
    }
    return table;
}

void TableDialog::showOutcome() {
    const auto layout = answer().layout;
    const auto columns =
        layout.values.empty() ? std::string("choose a column of values") : columnsOf(heading_, layout);
    proceed_->setEnabled(static_cast<bool>(columns));
    setTone(outcome_, columns ? Tone::Muted : Tone::Bad);
    std::vector<std::string> trials;
    for (const auto& column : columns ? columns->values : std::vector<ValueColumn>()) {
        trials.push_back(column.name + " in " + column.unit.name);
    }
    outcome_->setText(
        columns ? shown(fmt::format("{}: {}. A case for each {}.", counted(std::ssize(trials), "trial"),
                                    joined(trials, ", "), joined(layout.axes, " and ")))
                : sentenceOf(columns.error()));
}

} // namespace ks
