#pragma once

#include "models/base/problem.h"
#include "models/limits/problems.h"

namespace ks {

/// Formulas as the user has typed them. An empty text takes that one back.
struct TypedFormulas {
    std::string bytes;
    std::string flops;
    std::string precision;

    static TypedFormulas of(const OwnFormulas& own);
};

/// The problem's, or without any those of its last trial.
std::vector<Axes> casesForFormulas(const ProblemFacts& problem, const Assessor& assessor);
/// Each must give a number above zero for all of those.
Result<OwnFormulas> checkedFormulas(const TypedFormulas& typed, const ProblemFacts& problem,
                                    const Assessor& assessor);

} // namespace ks
