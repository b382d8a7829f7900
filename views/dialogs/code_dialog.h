#pragma once

#include "models/session/library_session.h"

class QWidget;

namespace ks {

class Selection;

/// Shows the selected run's source with its links and licence, downloads it on request, and sets it against
/// another run's or a trial's.
void readCode(QWidget* parent, const Selection& selection, LibrarySession& library);

} // namespace ks
