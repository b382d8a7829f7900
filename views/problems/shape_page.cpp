#include "views/problems/shape_page.h"

#include "models/reports/sheets/shape_sheet.h"
#include "models/session/qt_text.h"
#include "models/trials/suite_link.h"
#include "views/dialogs/run_actions.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QStringListModel>

#include <algorithm>

namespace ks {
namespace {

/// What the user could type next, of the runs that were measured case by case.
struct Offer {
    QStringList operations;
    QString axes; ///< Those of the first selected case.
};

Offer offerFor(const std::string& filter, const SearchScope& scope) {
    Offer offer;
    const auto isCase = [](const Group* group) {
        return group->leader != nullptr && group->workload != nullptr && !group->workload->isSuite;
    };
    for (const auto& [key, operation] : scope.snapshot.operations()) {
        if (std::ranges::any_of(operation.groups, isCase)) {
            offer.operations << shown(operation.name);
        }
    }
    offer.operations.sort(Qt::CaseInsensitive);
    const auto matches = search(filter, scope);
    for (const Group* group : matches && matches->filtered ? matches->groups : std::vector<const Group*>()) {
        if (offer.axes.isEmpty() && isCase(group)) {
            offer.axes = shown(replaced(
                describeAxes(variableAxes(group->workload->cases.front(), group->definition)), ",", ""));
        }
    }
    return offer;
}

} // namespace

ShapePage::ShapePage(const Workspace& workspace)
    : SheetPage(workspace.selection), usable_(named(new QCheckBox(tr("Only with source that I may use")),
                                                    "usableSource", tr("Only with source that I may use"))),
      operations_(new QStringListModel(this)), panel_(makePanel("shapes", tr("The fastest known runs"))),
      code_(makeButton("shapeCode", tr("Source code…"))) {
    auto* layout = pageLayout(this);
    auto* form = new QHBoxLayout;
    addPadded(layout)->addLayout(form);
    const auto addField = [&](const char* name, const QString& title, const QString& hint, int stretch) {
        auto* field = named(new QLineEdit, name, title);
        auto* label = new QLabel(title);
        label->setBuddy(field);
        field->setPlaceholderText(hint);
        form->addWidget(label);
        form->addWidget(field, stretch);
        form->addSpacing(8);
        connect(field, &QLineEdit::textChanged, this, &ShapePage::refresh);
        return field;
    };
    form->setSpacing(6);
    operation_ = addField("shapeOperation", tr("Operation"), tr("A name, or a word such as gemm"), 4);
    gpu_ = addField("shapeGpu", tr("GPU"), tr("Any"), 1);
    dtype_ = addField("shapeDtype", tr("Type"), tr("Any"), 1);
    axes_ = addField("shapeAxes", tr("Axes"), {}, 4);
    form->addWidget(usable_);
    usable_->setToolTip(tr("Its source is published under a permissive licence"));
    auto* completer = new QCompleter(operations_, this);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    completer->popup()->setAccessibleName(tr("Operations"));
    operation_->setCompleter(completer);
    panel_->controls()->addWidget(code_);
    layout->addWidget(panel_, 1);
    setFocusProxy(operation_);

    connect(usable_, &QCheckBox::toggled, this, &ShapePage::refresh);
    connect(code_, &QPushButton::clicked, this, [this, action = workspace.runActions.readCode()] {
        const SheetView& table = panel_->table();
        selection().select(
            Digest(table.sheet().runOf(table.currentItem().value_or(table.sheet().items.front()))->digest()));
        action->trigger();
    });
}

std::string ShapePage::filter() const {
    const auto termOf = [](const std::string& key, const QLineEdit* field) {
        const auto value = field->text().trimmed().toStdString();
        return value.empty() ? value : key + quotedValue(value);
    };
    // A bare word also finds an operation by what it means: matmul finds gemm.
    const bool isName = operations_->stringList().contains(operation_->text().trimmed(), Qt::CaseInsensitive);
    return joined({isName ? termOf("op:", operation_) : operation_->text().toStdString(),
                   termOf("gpu:", gpu_), termOf("dtype:", dtype_),
                   std::string(usable_->isChecked() ? usableSourceTerms : "")},
                  " ");
}

void ShapePage::fill() {
    // As people write a shape: `M = 2300, N = 4096`.
    static const QRegularExpression between(R"([,;]\s*(?=[A-Za-z_]|$))");
    static const QRegularExpression sign(R"(\s*=\s*)");
    const auto shape = axes_->text().replace(between, " ").replace(sign, "=").trimmed().toStdString();
    const auto work = [filter = filter(), shape](const Found& found) {
        Limits limits(*found.snapshot, *found.notebook);
        const auto matches = findShape(filter + ' ' + shape, found.scope());
        const auto offer = offerFor(filter, found.scope());
        Sheet sheet{.title = "The fastest known for a shape"};
        if (matches) {
            sheet = shapeSheet(*matches, limits);
        } else {
            sheet.emptyText = shape.empty()
                                  ? "Give an operation and the sizes of its axes, to see the fastest kernel "
                                    "that was measured at that shape, or at the nearest ones."
                                  : sentenceOf(matches.error().message).toStdString();
        }
        return std::pair(std::move(sheet), offer);
    };
    derive(work, [this](std::pair<Sheet, Offer> answer) {
        auto& [sheet, offer] = answer;
        if (operations_->stringList() != offer.operations) {
            operations_->setStringList(offer.operations);
        }
        axes_->setPlaceholderText(
            tr("Such as %1").arg(offer.axes.isEmpty() ? "m=2300 n=4096 k=4096" : offer.axes));
        code_->setEnabled(!sheet.items.empty());
        const auto title = sheet.items.empty() ? QString() : shown(std::exchange(sheet.note, {}));
        panel_->setSheet(std::move(sheet), title);
    });
}

} // namespace ks
