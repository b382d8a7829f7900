#pragma once

#include "models/catalog/records/problem_definition.h"

#include <map>

namespace ks {

/// A problem is two files, which an archive may hold in either order.
struct ProblemHalves {
    struct Pair {
        std::optional<ProblemDefinition> definition;
        std::optional<CaseList> cases;
        std::optional<std::string> workloadLines;
    };

    std::map<std::string, Pair> byFolder;
};

} // namespace ks
