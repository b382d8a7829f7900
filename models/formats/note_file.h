#pragma once

#include "models/notes/notebook.h"

#include <span>

// The file in which notes go to a colleague.
namespace ks {

std::string noteFileText(std::span<const Note> notes);

} // namespace ks
