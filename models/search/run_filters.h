#pragma once

#include "models/search/filter.h"

// Filters that tell the runs of one group apart.
namespace ks {

/// The names of the run's framework and of its implementation's interface.
std::vector<std::string> frameworksOf(const Run& run);

/// A bare word.
Filter byWord(const Ask& ask);
MadeFilter byAuthor(const Ask& ask);
MadeFilter byRole(const Ask& ask);
MadeFilter byProjectKind(const Ask& ask);
MadeFilter byDataSource(const Ask& ask);
/// `true` or `false` for published source code; anything else names the data's source.
MadeFilter bySourceCode(const Ask& ask);
MadeFilter byInstallable(const Ask& ask);
MadeFilter byLanguage(const Ask& ask);
MadeFilter byFramework(const Ask& ask);
MadeFilter byLicense(const Ask& ask);
MadeFilter byTrust(const Ask& ask);
MadeFilter byStatus(const Ask& ask);
MadeFilter byId(const Ask& ask);
MadeFilter byProperty(const Ask& ask);
MadeFilter byObserved(const Ask& ask);
/// One of the run's numeric fields.
MadeFilter byField(std::string_view name, const Ask& ask);

} // namespace ks
