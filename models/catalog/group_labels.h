#pragma once

#include "models/catalog/snapshot.h"

namespace ks {

/// Gives linked groups their operation's name, their title and their labels, and sorts them by those.
void labelAndSort(std::vector<Group>& groups);

} // namespace ks
