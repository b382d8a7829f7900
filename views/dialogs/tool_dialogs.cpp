#include "views/dialogs/tool_dialogs.h"

#include "models/catalog/names.h"
#include "models/library/trial_store.h"
#include "models/reports/profile_text.h"
#include "models/trials/assessor.h"
#include "models/trials/tools.h"
#include "views/common/prompts.h"
#include "views/common/translated.h"
#include "views/dialogs/form_dialog.h"

#include <ranges>

namespace ks {
namespace {

/// The last added. A longer list can't be read.
constexpr std::size_t maxOffered = 200;

/// What the trial could be of, where its file doesn't say: the name to store, and the one to show.
std::vector<std::pair<std::string, QString>> operationsFor(const ListedTrial& trial, const SuiteLink& link) {
    std::vector<std::pair<std::string, QString>> choices;
    if (trial.harness == tools::kernelBench && !kernelBenchLevelOf(trial)) {
        for (const int level : {1, 2, 3, 4}) {
            choices.emplace_back(kernelBenchOperationAt(level), toQt(kernelBenchOperationAt(level)));
        }
    } else if (link.operation == nullptr) {
        for (const KnownOperation* one : link.alternatives) {
            choices.emplace_back(
                one->name, shown(one->groups.empty() ? one->name : one->groups.front()->title.string()));
        }
    }
    return choices;
}

/// Those on which it has published rivals, the most contested first.
QStringList publishedGpus(const SuiteLink& link) {
    std::map<std::string, int> entries;
    for (const KnownOperation* operation :
         link.operation != nullptr ? std::vector{link.operation} : link.alternatives) {
        for (const Group* group : operation->groups) {
            entries[gpuOf(*group).value_or("")] += group->ranked;
        }
    }
    entries.erase("");
    std::vector<std::pair<std::string, int>> sorted(entries.begin(), entries.end());
    std::ranges::stable_sort(sorted, std::greater(), &std::pair<std::string, int>::second);
    QStringList names;
    for (const auto& [name, count] : sorted) {
        names << toQt(name);
    }
    return names;
}

} // namespace

bool lacksFacts(const ListedTrial& trial, const SuiteLink& link) {
    return trial.harness && (!trial.gpu || !operationsFor(trial, link).empty());
}

QStringList knownGpus(const TrialSet& trials) {
    QStringList names;
    for (const auto& trial : trials.trials | std::views::reverse | std::views::take(1000)) {
        names << toQt(trial->gpu.value_or(""));
    }
    names.removeDuplicates();
    names.removeAll("");
    return names;
}

QDialog* askForFacts(QWidget* parent, LibrarySession& library, const std::vector<ListedTrialPtr>& trials) {
    const ListedTrial& first = *trials.front();
    const auto link = library.assessor()->linkOf(trials.front());
    const auto choices = operationsFor(first, *link);
    const KnownOperation* found = link->operation;
    auto* dialog = new FormDialog(
        parent, first.gpu ? tr("Which problems were these?") : tr("Which GPU was this?"),
        shown(joined(
            {counted(std::ssize(trials), "trial") + " from " + first.harness.value_or("traces"),
             found != nullptr && !found->groups.empty() ? found->groups.front()->title.string() : ""})) +
            '\n' + tr("The file doesn't say. Results are only ranked and compared with others of the same."),
        tr("Confirm"));
    auto* gpu = makeComboBox("factGpu", tr("GPU"), 30);
    gpu->setEditable(true);
    gpu->setInsertPolicy(QComboBox::NoInsert);
    auto offered = publishedGpus(*link);
    const auto used = knownGpus(library.assessor()->trials());
    // The last one that was used is the likeliest, if it has rivals at all.
    const auto likely = std::ranges::find_if(used, [&](const QString& own) {
        return offered.isEmpty() || std::ranges::any_of(offered, [&](const QString& one) {
                   return isSameGpu(one.toStdString(), own.toStdString());
               });
    });
    offered = (likely != used.end() ? QStringList{*likely} : QStringList()) + offered + used;
    offered.removeDuplicates();
    gpu->addItems(offered);
    gpu->lineEdit()->setPlaceholderText(tr("Such as B200 or H100 PCIe"));
    auto* operation = makeComboBox("factOperation", tr("Operation"), 30);
    operation->addItem(tr("I don't know"));
    for (const auto& choice : choices) {
        operation->addItem(choice.second);
    }
    for (const auto& [field, wanted] : {std::pair{gpu, !first.gpu}, {operation, !choices.empty()}}) {
        field->setParent(dialog);
        wanted ? dialog->addRow(field->accessibleName(), field) : field->hide();
    }
    std::vector<TrialId> ids(trials.size());
    std::ranges::transform(trials, ids.begin(), &ListedTrial::id);
    dialog->openFor(
        library,
        [gpu, operation, choices, ids] {
            const auto name = gpu->isHidden() ? "" : gpu->currentText().trimmed().toStdString();
            const auto place = static_cast<std::size_t>(operation->currentIndex());
            return [ids, name, chosen = place > 0 ? std::optional(choices[place - 1].first) : std::nullopt](
                       Library& store) {
                return store.trials().supply(ids, name.empty() ? std::nullopt : std::optional(name), chosen);
            };
        },
        [](Done) {});
    return dialog;
}

void attachLaunch(QWidget* parent, LibrarySession& library, const Launch& launch) {
    auto* dialog =
        new FormDialog(parent, tr("Attach to a case"),
                       shown(launchLabel(launch)) + '\n' +
                           tr("Its counters and advice are then shown with that trial, under Profile."),
                       tr("Attach"));
    auto* trials = makeComboBox("attachTrial", tr("Trial"), 50);
    auto* cases = makeComboBox("attachCase", tr("Case"), 50);
    for (const auto& trial : library.assessor()->trials().trials | std::views::reverse) {
        if (!isProfile(*trial) && trials->count() < static_cast<int>(maxOffered)) {
            trials->addItem(QString("%1: %2").arg(trial->id).arg(shown(
                                joined({trial->title(), trial->statedOperation(), trial->gpu.value_or("")}))),
                            QVariant::fromValue(trial->id));
        }
    }
    const auto chosen = std::make_shared<TrialPtr>();
    const auto listCases = [&library, trials, cases, chosen] {
        *chosen = library.trial(trials->currentData().value<TrialId>());
        cases->clear();
        for (const auto& item : *chosen ? std::span((*chosen)->cases) : std::span<const TrialCase>()) {
            cases->addItem(shown(describeParameters(item.parameters)));
        }
    };
    QObject::connect(trials, &QComboBox::currentIndexChanged, dialog, listCases);
    listCases();
    dialog->addRow(tr("Trial"), trials);
    dialog->addRow(tr("Case"), cases);
    dialog->openFor(
        library,
        [chosen, cases, launch] {
            return [trial = *chosen, place = static_cast<std::size_t>(cases->currentIndex()),
                    launch](Library& store) -> Result<Done> {
                if (!trial) {
                    return Problem{.message = "there is no timed trial yet. Import one first"};
                }
                return store.trials().attach(
                    trial->id, AttachedLaunch{caseKeyOf(trial->cases.at(place)), launch.profile->id,
                                              static_cast<std::int64_t>(launch.number)});
            };
        },
        [parent](Done) { announce(parent, tr("Attached. That trial shows it under Profile.")); });
}

} // namespace ks
