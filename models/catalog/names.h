#pragma once

#include "models/catalog/snapshot.h"

// What operations, groups and runs are called.
namespace ks {

/// `028_nvfp4_attention_qkv` gives "NVFP4 attention QKV". A name with spaces is a title already.
std::string operationTitle(std::string_view rawName);

/// The product, as recorded.
std::optional<std::string> gpuOf(const Group& group);
/// Without its maker: "B200", "MI300X".
std::string shortGpuName(std::string_view product);
/// The harness's version.
std::optional<std::string> stackOf(const Group& group);
/// Of a problem of SOL-ExecBench, by its raw name. The catalog doesn't say: a reply or a folder must.
std::optional<std::string> levelOf(const Snapshot& snapshot, const std::string& problem);
/// The catalog's name for its operation's family, then the manifest's if that is another.
std::vector<std::string> familiesOf(const Group& group);
std::string setupLabel(const Group& group);
bool sameOperation(const Group& a, const Group& b);

/// The ` · ` parts of a title, even where copying has made its spaces no-break ones.
std::vector<std::string> titleParts(std::string_view title);
std::string authorName(const Run& run);
/// Without the part of the title that repeats the operation.
std::string implementationName(const Run& run);
/// With the run's date, or else its digest, where its author has another of that name in the group.
std::string distinctImplementationName(const Run& run);
/// The author and, where it says more, the implementation. No two runs of a group have the same.
std::string runLabel(const Run& run);
/// As little of that as tells the run from the others of its group, for a chart.
std::string shortRunLabel(const Run& run);
/// The author's name, with the implementation only where the group has another run under that name.
std::string distinctAuthorName(const Run& run);
/// "baseline", "generated", or what else the catalog calls it.
std::optional<std::string> roleOf(const Run& run);

/// A value of a manifest's spec: `measurement.warmupIterations` gives "warmup iterations".
std::string specLabel(std::string_view path);

/// A source that no catalog has described.
Source unlistedSource(const std::string& slug, const RunPage* page);

/// Sorts without regard to case, and 9 before 10.
std::string naturalKey(std::string_view text);

} // namespace ks
