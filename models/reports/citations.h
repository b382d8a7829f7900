#pragma once

#include "models/catalog/snapshot.h"

// Naming a run, and crediting its source, outside Kernelscope.
namespace ks {

std::string permalink(const Run& run);
/// Its name, the credit that it asks for and its licence.
std::string attributionOf(const Source& source);

struct BibtexField {
    std::string_view name;
    std::string tex;
};

std::string bibtexEntry(std::string_view key, std::span<const BibtexField> fields);

/// One line.
std::string citation(const Snapshot& snapshot, const Run& run, Time accessed);
std::string bibtexCitation(const Snapshot& snapshot, const Run& run, Time accessed);

} // namespace ks
