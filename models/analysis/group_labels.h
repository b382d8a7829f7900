#pragma once

#include "models/analysis/snapshot.h"

namespace ks {

/// Gives linked groups their operation's name, their title and their labels, and sorts them by those.
void labelAndSort(std::vector<Group>& groups);

} // namespace ks
