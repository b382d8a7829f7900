#include "models/session/sample.h"

#include <QFile>

namespace ks {

Result<Library> openSample() {
    std::vector<Input> inputs;
    for (const auto* name : {":/sample/published.json", ":/sample/fictional.yaml"}) {
        QFile file(name);
        inputs.push_back(
            Input::text(name, file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : ""));
    }
    auto library = Library::inMemory();
    if (library) {
        if (const auto report = library->import(inputs); !report.problems.empty()) {
            return report.problems.front();
        }
    }
    return library;
}

} // namespace ks
