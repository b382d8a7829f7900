#include "app/gui/page_list.h"

#include "views/changes/changes_page.h"
#include "views/groups/groups_page.h"
#include "views/notes/notes_page.h"
#include "views/problems/problems_page.h"
#include "views/results/results_page.h"
#include "views/runner/runner_page.h"
#include "views/serving/serving_page.h"
#include "views/standings/standings_page.h"

namespace ks {

std::vector<PageKind> allPages() {
    return {
        {.name = pages::groups,
         .title = Page::tr("Groups"),
         .make = makePage<GroupsPage>,
         .madeAtStart = true},
        {"standings", Page::tr("Standings"), makePage<StandingsPage>},
        {.name = pages::problems,
         .title = Page::tr("Problems"),
         .make = makePage<ProblemsPage>,
         .showsSelectedRun = false},
        {pages::changes, Page::tr("Changes"), makePage<ChangesPage>},
        {"notes", Page::tr("Notes"), makePage<NotesPage>, Subject::Runs},
        {.name = pages::results,
         .title = Page::tr("My results"),
         .make = makePage<ResultsPage>,
         .subject = Subject::Trials,
         .showsSelectedRun = false},
        {.name = "runner",
         .title = Page::tr("Runner"),
         .make = makePage<runner::RunnerPage>,
         .subject = Subject::Nothing,
         .madeAtStart = true},
        {.name = "serving",
         .title = Page::tr("Serving"),
         .make = makePage<ServingPage>,
         .subject = Subject::Nothing,
         .showsSelectedRun = false},
    };
}

} // namespace ks
