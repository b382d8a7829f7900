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
         .title = Page::tr("Rankings"),
         .purpose = Page::tr("Who is fastest, among runs that are comparable"),
         .make = makePage<GroupsPage>,
         .madeAtStart = true},
        {.name = "standings",
         .title = Page::tr("Standings"),
         .purpose = Page::tr("Which authors lead the most groups"),
         .make = makePage<StandingsPage>},
        {.name = pages::problems,
         .title = Page::tr("Problems"),
         .purpose = Page::tr("What each problem computes, and where there is room"),
         .make = makePage<ProblemsPage>,
         .showsSelectedRun = false},
        {.name = pages::changes,
         .title = Page::tr("Changes"),
         .purpose = Page::tr("What the last catalog brought"),
         .make = makePage<ChangesPage>},
        {.name = "serving",
         .title = Page::tr("Serving"),
         .purpose = Page::tr("MLPerf's results for whole language models"),
         .make = makePage<ServingPage>,
         .subject = Subject::Nothing,
         .showsSelectedRun = false},
        {.name = pages::results,
         .title = Page::tr("My results"),
         .purpose = Page::tr("Where your kernel would rank, why, and whether a change helped"),
         .make = makePage<ResultsPage>,
         .section = Section::Yours,
         .subject = Subject::Trials,
         .showsSelectedRun = false},
        {.name = "runner",
         .title = Page::tr("Runner"),
         .purpose = Page::tr("Measure your kernel on a GPU, here or elsewhere"),
         .make = makePage<runner::RunnerPage>,
         .section = Section::Yours,
         .subject = Subject::Nothing,
         .madeAtStart = true},
        {.name = "notes",
         .title = Page::tr("Notes"),
         .purpose = Page::tr("What you and your colleagues wrote on published runs"),
         .make = makePage<NotesPage>,
         .section = Section::Yours,
         .subject = Subject::Runs},
    };
}

} // namespace ks
