#include "views/pages/current_stacks_box.h"

#include "models/session/qt_text.h"
#include "views/common/widgets.h"

namespace ks {

CurrentStacksBox::CurrentStacksBox(Selection& selection, const char* objectName) : selection_(selection) {
    named(this, objectName, tr("Current stacks only"));
    setToolTip(toolTipOf(
        tr("Leaves out the groups of a stack that its source has replaced, as is:current does in a search")));
    connect(this, &QCheckBox::clicked, &selection, &Selection::setCurrentOnly);
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        if (change.filter || change.currentOnly) {
            showState();
        }
    });
    showState();
}

void CurrentStacksBox::showState() {
    setChecked(selection_.currentOnly());
    const auto older = std::ranges::count(selection_.matches().groups, false, &Group::current);
    setText(isChecked() && older > 0
                ? tr("Current stacks only (%1 left out)").arg(toQt(counted(older, "group")))
                : tr("Current stacks only"));
}

} // namespace ks
