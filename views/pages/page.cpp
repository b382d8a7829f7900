#include "views/pages/page.h"

#include "views/common/table_view.h"

#include <QApplication>

namespace ks {

void Page::exportTable() {
    auto tables = findChildren<TableView*>();
    tables.prepend(qobject_cast<TableView*>(QApplication::focusWidget()));
    const auto table =
        std::ranges::find_if(tables, [](const TableView* one) { return one != nullptr && one->isVisible(); });
    if (table != tables.end()) {
        (*table)->exportRows();
    }
}

} // namespace ks
