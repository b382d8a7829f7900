#include "views/frame/problems_pane.h"

#include "views/common/table_view.h"
#include "views/common/widgets.h"

namespace ks {

ProblemsPane::ProblemsPane() : model_(new ProblemModel(this)) {
    auto* table = named(new TableView(model_), "problems", tr("Messages"));
    table->setEmptyText(
        tr("No problems. Whatever an import refuses is listed here, with its file, line and cause."));
    table->setFlexibleColumns({ProblemModel::Cause});
    table->wrapRows();
    table->addAction(tr("Clear the list"), model_, &ProblemModel::clear);
    auto* layout = pageLayout(this);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(table);
    setFocusProxy(table);
}

} // namespace ks
