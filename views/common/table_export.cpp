#include "views/common/table_export.h"

#include "models/base/atomic_file.h"
#include "models/items/sheet_model.h"
#include "models/reports/sheets/sheet_text.h"
#include "views/common/prompts.h"

#include <QWidget>

namespace ks {
namespace {

/// A job that lives until it has answered, or its widget has gone.
struct Saving : QObject {
    using QObject::QObject;
    LatestJob job;
};

Result<Done> write(const Sheet& sheet, const std::filesystem::path& path) {
    const auto format = sheetFormatOf(path);
    return format
               ? writeAtomically(path, sheetText(sheet, *format))
               : Problem{.file = path.string(), .message = "end the name in " + std::string(sheetExtensions)};
}

} // namespace

void exportTable(QWidget* parent, const TableModel& model) {
    const auto titled = [parent, &model] {
        Sheet sheet = model.sheet();
        sheet.title = sheet.title.empty() ? parent->accessibleName().toStdString() : sheet.title;
        return sheet;
    };
    askWhereToSave(
        parent,
        {QObject::tr("Export the table"),
         titled().title,
         {{"CSV", "csv"}, {"JSON", "json"}, {"Markdown", "md"}, {"LaTeX", "tex"}, {"Web page", "html"}}},
        [parent, &model, titled](const std::filesystem::path& path) {
            // Other models' sheets read the model itself, which belongs to this thread.
            const auto* sheets = qobject_cast<const SheetModel*>(&model);
            if (sheets == nullptr) {
                reportSaving(parent, path, write(titled(), path));
                return;
            }
            auto* saving = new Saving(parent);
            saving->job.run([sheet = titled(), owner = sheets->owner(), path] { return write(sheet, path); },
                            [parent, saving, path](const Result<Done>& outcome) {
                                saving->deleteLater();
                                reportSaving(parent, path, outcome);
                            });
        });
}

} // namespace ks
