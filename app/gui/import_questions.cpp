#include "app/gui/import_questions.h"

#include "models/library/setting_store.h"
#include "models/trials/assessor.h"
#include "models/trials/tools.h"
#include "views/dialogs/table_dialog.h"
#include "views/dialogs/tool_dialogs.h"

namespace ks {

ImportQuestions::ImportQuestions(LibrarySession& library, QWidget* window)
    : QObject(window), library_(library), window_(window) {}

void ImportQuestions::askAboutTables(const ImportReport& report) {
    std::ranges::copy_if(report.tables.questions, std::back_inserter(tables_),
                         [this](const TableQuestion& question) {
                             return !question.input.discovered || !skipped_.contains(question.guess.heading);
                         });
    askNext();
}

void ImportQuestions::askAboutTrials(const ImportReport& report) {
    // A table's own dialog has asked already.
    std::ranges::copy_if(report.trials.ids, std::back_inserter(trials_), [this](TrialId id) {
        const auto trial = library_.assessor()->trials().find(id);
        return trial && trial->harness && trial->harness != tools::table;
    });
    askNext();
}

void ImportQuestions::askNext() {
    if (asking_) {
        return;
    }
    if (QDialog* dialog = tables_.empty() ? askAboutTrial() : askAboutTable()) {
        asking_ = true;
        connect(
            dialog, &QDialog::finished, this,
            [this] {
                asking_ = false;
                askNext();
            },
            Qt::QueuedConnection);
    }
}

QDialog* ImportQuestions::askAboutTable() {
    auto* dialog = new TableDialog(window_, tables_.front(), knownGpus(library_.assessor()->trials()));
    const auto heading = tables_.front().guess.heading;
    connect(dialog, &TableDialog::answered, this, [this](const KnownTable& table) {
        std::vector<Input> inputs;
        for (const auto& question : tables_) {
            if (question.guess.heading == table.heading && !table.layout.axes.empty()) {
                inputs.emplace_back(question.input).mayAsk = false;
            }
        }
        library_.perform([table](Library& library) { return library.settings().remember(table); });
        if (!inputs.empty()) {
            library_.import(std::move(inputs));
        }
    });
    connect(dialog, &QDialog::finished, this, [this, heading] {
        skipped_.insert(heading);
        std::erase_if(tables_,
                      [&](const TableQuestion& question) { return question.guess.heading == heading; });
    });
    dialog->open();
    return dialog;
}

QDialog* ImportQuestions::askAboutTrial() {
    const Assessor& assessor = *library_.assessor();
    const auto problemOf = [&](const ListedTrialPtr& trial) {
        const auto link = assessor.linkOf(trial);
        // Only the GPU is asked of a tool that names its operations, so one answer does for them all.
        const bool named = trial->operation != unknownOperation && trial->harness != tools::kernelBench;
        return std::tuple(trial->harness, trial->gpu, named ? "" : link->problemKey, link->alternatives,
                          trial->harness == tools::kernelBench ? trial->file : std::nullopt);
    };
    std::vector<ListedTrialPtr> alike;
    std::erase_if(trials_, [&](TrialId id) {
        const auto trial = assessor.trials().find(id);
        if (!trial || !lacksFacts(*trial, *assessor.linkOf(trial))) {
            return true;
        }
        return (alike.empty() || problemOf(trial) == problemOf(alike.front())) && alike.emplace_back(trial);
    });
    return alike.empty() ? nullptr : askForFacts(window_, library_, alike);
}

} // namespace ks
