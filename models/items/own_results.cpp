#include "models/items/own_results.h"

namespace ks {

OwnResults::OwnResults(LibrarySession& library)
    : library_(library), assessor_(std::make_shared<Assessor>(library.ownSnapshot(), library.trials())) {
    connect(&library, &LibrarySession::contentsChanged, this, &OwnResults::follow);
    connect(&library, &LibrarySession::trialsChanged, this, &OwnResults::follow);
}

void OwnResults::follow() {
    if (assessor_->snapshot() != library_.ownSnapshot()) {
        assessor_ = std::make_shared<Assessor>(library_.ownSnapshot(), library_.trials());
    } else if (assessor_->trials() != library_.trials()) {
        assessor_->setTrials(library_.trials());
    } else {
        return;
    }
    emit changed();
}

} // namespace ks
