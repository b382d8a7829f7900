#pragma once

#include "models/library/code_store.h"
#include "models/online/fetch.h"

namespace ks {

/// Gets a run's source file from KernelIndex's site, and checks it against the digest in its manifest. It
/// blocks, as fetch() does, and throws Cancelled on a stop.
Result<PublishedCode> downloadCode(const std::string& site, const RunCode& code,
                                   std::chrono::milliseconds patience, const Monitor& monitor = {});

} // namespace ks
