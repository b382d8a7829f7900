#pragma once

#include "models/search/query.h"

// The fastest known kernel for a shape. Only measured cases are given, and no time is made from their times.
namespace ks {

/// Terms that leave only runs whose source is published under a licence that lets anyone use it.
inline constexpr std::string_view usableSourceTerms = "source:true license:permissive";

struct ShapeMatch {
    const Run* run = nullptr; ///< The best selected one of its case and GPU.
    Axes axes;                ///< Those that were asked for, then the others that vary.
    bool exact = false;
};

struct ShapeMatches {
    Axes asked;
    std::vector<ShapeMatch> matches; ///< The nearest first, then the fastest.
    bool inSuites = false;           ///< Some selected runs have these axes, but only a whole suite's time.
};

/// The query's terms such as `m=2300` are the shape, and its others select the runs. On each GPU, this gives
/// the cases that have that shape, or else the nearest below and above it along each axis.
Result<ShapeMatches, QueryError> findShape(std::string_view query, const SearchScope& scope);

} // namespace ks
