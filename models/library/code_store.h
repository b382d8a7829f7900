#pragma once

#include "models/base/problem.h"
#include "models/catalog/records/published_code.h"
#include "models/catalog/records/stored_manifest.h"

namespace ks {

class Connection;

/// All that a library knows of the source of one run.
struct RunCode {
    std::optional<Artifact> file; ///< Empty where its source publishes no code.
    std::vector<std::string> links;
    std::optional<std::string> slug;    ///< By which the site serves it.
    std::optional<PublishedCode> saved; ///< It matches the file's digest.
};

/// The source files that were downloaded. Each is kept by its digest, whichever runs have it.
class CodeStore {
public:
    explicit CodeStore(Connection& database) : database_(&database) {}

    /// `manifests` are the run's.
    Result<RunCode> codeOf(const RunManifests& manifests) const;
    Result<std::optional<std::string>> slugOf(const Digest& implementation) const;
    Result<Done> keep(const PublishedCode& code);

private:
    Connection* database_;
};

} // namespace ks
