#include "views/publishing/publish_menu.h"

#include "models/library/trial_store.h"
#include "models/limits/trial_distances.h"
#include "models/session/library_session.h"
#include "models/session/qt_text.h"
#include "models/trials/assessor.h"
#include "models/trials/lineup.h"
#include "views/common/menu_parts.h"
#include "views/common/prompts.h"
#include "views/publishing/trial_page.h"

namespace ks {
namespace {

/// It runs on the library's worker, so it owns all that it reads.
using PageMaker = std::function<Result<WebPage>(const Library&)>;

struct Offer {
    std::string name; ///< For the file.
    PageMaker make;
};

void publish(QWidget* parent, LibrarySession& library, const Offer& offer) {
    const auto write = [parent, &library, make = offer.make](const std::filesystem::path& path) {
        library.perform(
            [make, path](Library& opened) {
                const auto page = make(opened);
                return page ? writeWebPage(*page, path) : page.error();
            },
            parent, [parent, path](const Result<Done>& done) { reportSaving(parent, path, done); });
    };
    askWhereToSave(parent, {QObject::tr("Publish a page"), offer.name, {{QObject::tr("Web page"), "html"}}},
                   write);
}

std::optional<Offer> searchOffer(const Selection& selection) {
    if (selection.matches().runs.empty()) {
        return std::nullopt;
    }
    return Offer{selection.matches().query,
                 [found = selection.found()](const Library&) { return searchPage(found, {}); }};
}

std::optional<Offer> problemOffer(const Selection& selection, const Page& page) {
    const Group* group = selection.group();
    const auto selected = group != nullptr ? group->operation.value_or("") : "";
    const auto problem = page.shownProblem().value_or(selected);
    if (problem.empty()) {
        return std::nullopt;
    }
    return Offer{problem,
                 [problem, focus = problem == selected ? group : nullptr, found = selection.found()](
                     const Library& library) { return problemPage(library, found, problem, focus, {}); }};
}

std::optional<Offer> comparisonOffer(const Selection& selection) {
    if (selection.run() == nullptr) {
        return std::nullopt;
    }
    const auto runs = selection.chosen().size() > 1 ? selection.chosen() : std::vector{selection.run()};
    return Offer{"comparison", [runs, found = selection.found()](const Library& library) {
                     return comparisonPage(library, found, runs, {});
                 }};
}

std::optional<Offer> trialsOffer(LibrarySession& library, const Page& page, bool withSource) {
    const auto ids = page.shownTrials();
    if (ids.empty()) {
        return std::nullopt;
    }
    return Offer{"trials",
                 [ids, withSource, assessor = library.assessor(),
                  notebook = library.notebook()](const Library& opened) -> Result<WebPage> {
                     std::vector<AssessmentPtr> trials;
                     // One too many is enough to be refused.
                     for (const TrialId id : std::span(ids).first(std::min(ids.size(), maxSideBySide + 1))) {
                         const auto trial = opened.trials().find(id);
                         if (!trial || !*trial) {
                             return trial ? Problem{.message = "one of the trials has been removed"}
                                          : trial.error();
                         }
                         trials.push_back(withDistances(*assessor->assess(*trial), *notebook));
                     }
                     return trialsPage(trials, *assessor, {.withSource = withSource});
                 }};
}

} // namespace

void addPublishMenu(QMenu* menu, Selection& selection, LibrarySession& library,
                    const std::function<Page&()>& currentPage) {
    auto* pages = menu->addMenu(QObject::tr("Pub&lish a web page of"));
    const auto offer = [&](const char* name, const QString& text,
                           const std::function<std::optional<Offer>()>& find) {
        auto* action = add(pages, name, text, {}, [find, currentPage, &library] {
            if (const auto found = find()) {
                publish(currentPage().window(), library, *found);
            }
        });
        QObject::connect(pages, &QMenu::aboutToShow, action,
                         [action, find] { action->setEnabled(find().has_value()); });
    };
    offer("publishSearch", QObject::tr("What the &search selects…"),
          [&selection] { return searchOffer(selection); });
    offer("publishProblem", QObject::tr("This &problem…"),
          [&selection, currentPage] { return problemOffer(selection, currentPage()); });
    offer("publishComparison", QObject::tr("The &comparison…"),
          [&selection] { return comparisonOffer(selection); });
    offer("publishTrials", QObject::tr("The selected &trials…"),
          [&library, currentPage] { return trialsOffer(library, currentPage(), false); });
    offer("publishTrialsWithSource", QObject::tr("The selected trials, &with source and paths…"),
          [&library, currentPage] { return trialsOffer(library, currentPage(), true); });
}

} // namespace ks
