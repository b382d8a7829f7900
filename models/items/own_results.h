#pragma once

#include "models/analysis/assessment.h"
#include "models/items/library_session.h"

namespace ks {

/// The user's trials as they stand against the library now. It must be told of a change before any pane is.
class OwnResults : public QObject {
    Q_OBJECT
public:
    explicit OwnResults(LibrarySession& library);

    const TrialSet& trials() const { return *assessor_->trials(); }
    const std::shared_ptr<Assessor>& assessor() const { return assessor_; }

signals:
    void changed();

private:
    void follow();

    LibrarySession& library_;
    std::shared_ptr<Assessor> assessor_;
};

} // namespace ks
