#include "views/pages/openings_page.h"

#include "models/analysis/openings.h"
#include "models/items/qt_text.h"
#include "models/sheets/catalog_sheets.h"

namespace ks {

OpeningsPage::OpeningsPage(Selection& selection)
    : Page(selection), panel_(makePanel("openings", tr("Openings"))) {
    pageLayout(this)->addWidget(panel_);
    setFocusProxy(panel_);
    panel_->table().setSpareColumn("Next author");
}

void OpeningsPage::fill() {
    const auto work = [](const Found& found) {
        const auto& groups = found.matches->groups;
        auto sheet = openingsSheet(groups, currentTime());
        sheet.note += " Click a heading to sort, or search for margin<1%.";
        const auto close = std::ranges::count_if(
            groups, [](const Group* group) { return marginPercent(*group).value_or(1) < 1; });
        const auto title =
            tr("%1, of which %2 held by under 1%")
                .arg(toQt(counted(std::ssize(sheet.items), "record")), toQt(groupedDigits(close)));
        return std::pair(sheet.items.empty() ? QString() : title, std::move(sheet));
    };
    derive(work, [this](std::pair<QString, Sheet> titled) {
        panel_->setSheet(std::move(titled.second), titled.first);
    });
}

} // namespace ks
