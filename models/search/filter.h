#pragma once

#include "models/catalog/snapshot.h"
#include "models/notes/notebook.h"
#include "models/search/terms.h"

#include <functional>

namespace ks {

/// What a query is read against: the axis names come from the snapshot, and `is:noted` from the notebook.
struct SearchScope {
    const Snapshot& snapshot;
    const Notebook& notebook;
};

/// One alternative of a term. A run passes if either test that is set holds.
struct Filter {
    std::function<bool(const Group&)> ofGroup;
    std::function<bool(const Run&)> ofRun;
};

/// What a term asks of one key.
struct Ask {
    std::string value; ///< In lower case.
    Relation relation = Relation::Equal;
    SearchScope scope;
};

/// A filter, or what the value should have been.
using MadeFilter = Result<Filter, std::string>;

template <class T>
bool holds(const T& value, Relation relation, const T& bound) {
    switch (relation) {
    case Relation::Less:
        return value < bound;
    case Relation::AtMost:
        return value <= bound;
    case Relation::Greater:
        return value > bound;
    case Relation::AtLeast:
        return value >= bound;
    default:
        return value == bound;
    }
}

} // namespace ks
