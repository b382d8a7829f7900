#pragma once

#include "app/cli/invocation.h"
#include "models/library/code_store.h"

namespace ks::cli {

using CodeDownloader = std::function<Result<PublishedCode>(const Notebook& notebook, const RunCode& code)>;

/// The command `source`. With a downloader, what the library lacks is downloaded and kept first.
Exit printSource(const Invocation& invocation, const CodeDownloader& download = {});

} // namespace ks::cli
