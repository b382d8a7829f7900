#include "views/problems/openings_page.h"

#include "models/catalog/openings.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/session/qt_text.h"
#include "views/pages/current_stacks_box.h"

namespace ks {

OpeningsPage::OpeningsPage(const Workspace& workspace)
    : SheetPage(workspace.selection), panel_(makePanel("openings", tr("Openings"))) {
    pageLayout(this)->addWidget(panel_);
    setFocusProxy(panel_);
    panel_->controls()->addWidget(new CurrentStacksBox(selection(), "currentOpenings"));
    panel_->table().setSpareColumn("Next author");
}

void OpeningsPage::fill() {
    const auto work = [](const Found& found) {
        const auto& groups = found.matches->groups;
        auto sheet = openingsSheet(groups, found.rankBy, currentTime());
        sheet.note += found.rankBy == RankBy::Latency ? " Click a heading to sort, or search for margin<1%."
                                                      : " Click a heading to sort.";
        const auto close = std::ranges::count_if(
            groups, [&](const Group* group) { return marginPercent(*group, found.rankBy).value_or(1) < 1; });
        const auto title =
            tr("%1, of which %2 held by under 1%")
                .arg(toQt(counted(std::ssize(sheet.items), "record")), toQt(groupedDigits(close)));
        return std::pair(sheet.items.empty() ? QString() : title, std::move(sheet));
    };
    deriveFromCurrent(work, [this](std::pair<QString, Sheet> titled) {
        panel_->setSheet(std::move(titled.second), titled.first);
    });
}

} // namespace ks
