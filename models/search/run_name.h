#pragma once

#include "models/base/problem.h"
#include "models/catalog/snapshot.h"

namespace ks {

/// How people name a run: a digest's first digits, a UUID, or a permalink to either.
class RunName {
public:
    static std::optional<RunName> parse(std::string_view text);
    bool names(const Run& run) const;

private:
    std::string text_;
    bool isUuid_ = false;
};

/// The one run of that name, or a message.
Result<const Run*, std::string> findRun(const Snapshot& snapshot, std::string_view name);

} // namespace ks
