#include "views/plots/run_tips.h"

#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/session/qt_text.h"
#include "models/trials/assessor.h"
#include "views/plots/trial_plots.h"

namespace ks {

QString tipOfRun(const Snapshot& snapshot, const Digest& digest) {
    const Run* run = snapshot.find(digest);
    return run != nullptr ? QStringList{shown(runLabel(*run)), shown(run->group->label()),
                                        toQt(joined({formatPrimary(*run), sourceLine(*run->record)})),
                                        toQt(standingLine(*run))}
                                .join('\n')
                          : QString();
}

QString tipOfRunOrTrial(const Assessor& assessor, const PointKey& key) {
    if (const auto* id = std::get_if<TrialId>(&key)) {
        const auto trial = assessor.trials().find(*id);
        return trial ? tipOf(assessor.figuresOf(trial)) : QString();
    }
    const auto* run = std::get_if<Digest>(&key);
    return run != nullptr ? tipOfRun(*assessor.snapshot(), *run) : QString();
}

} // namespace ks
