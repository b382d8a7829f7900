#include "models/search/keys.h"

#include "models/catalog/names.h"
#include "models/search/operation_words.h"
#include "models/search/run_filters.h"

#include <algorithm>

namespace ks {
namespace {

Values valuesOf(const std::optional<std::string>& value) {
    return value ? Values{*value} : Values();
}

template <class T, class Member>
Values valuesOf(const T* item, Member member) {
    return item != nullptr ? valuesOf(item->*member) : Values();
}

constexpr auto keys = std::to_array<SearchKey>({
    {.name = "op",
     .alias = "operation",
     .help = "part of the operation's name, slug or alias",
     .make = byOperation,
     .ofGroup = [](const Group& group) { return valuesOf(group.operation); }},
    {.name = "author",
     .alias = "project",
     .help = "part of the author's name",
     .make = byAuthor,
     .ofRun = [](const Run& run) { return valuesOf(run.author, &Author::name); }},
    {.name = "gpu",
     .alias = "hardware",
     .help = "words of the GPU's name",
     .make = byGpu,
     .ofGroup =
         [](const Group& group) { return gpuOf(group) ? Values{shortGpuName(*gpuOf(group))} : Values(); }},
    {.name = "from",
     .help = "the data's source",
     .make = byDataSource,
     .ofRun = [](const Run& run) { return valuesOf(run.source, &Source::slug); }},
    {.name = "stack",
     .help = "the harness's version",
     .make = byStack,
     .ofGroup = [](const Group& group) { return valuesOf(stackOf(group)); }},
    {.name = "is",
     .help = "current, contested, baseline, generated, stale, noted or suite",
     .make = byProperty,
     .choices = "current contested baseline generated stale noted suite"},
    {.name = "latency",
     .help = "latency<500us",
     .make = [](const Ask& ask) { return byField("latencyNs", ask); },
     .ordered = true},
    {.name = "sol",
     .help = "sol>=0.9",
     .make = [](const Ask& ask) { return byField("solScore", ask); },
     .ordered = true},
    {.name = "speedup",
     .help = "speedup>2",
     .make = [](const Ask& ask) { return byField("speedup", ask); },
     .ordered = true},
    {.name = "rank",
     .help = "rank<=3",
     .make = [](const Ask& ask) { return byField("rank", ask); },
     .ordered = true},
    {.name = "margin",
     .help = "margin<1%, #1's lead over the next author",
     .make = byMargin,
     .ordered = true},
    {.name = "observed", .help = "observed>=2026-07", .make = byObserved, .ordered = true},
    {.name = "family", .help = "the operation's family", .make = byFamily, .ofGroup = familiesOf},
    {.name = "level",
     .help = "the level of a problem of SOL-ExecBench",
     .make = byLevel,
     .choices = "L1 L2 Quant FlashInfer-Bench"},
    {.name = "model", .help = "the start of a model's name", .make = byModel, .ofGroup = modelsOf},
    {.name = "arch",
     .alias = "architecture",
     .help = "the GPU's architecture",
     .make = byArchitecture,
     .ofGroup = architecturesOf},
    {.name = "dtype", .help = "a dtype or its family", .make = byDtype, .ofGroup = dtypesOf},
    {.name = "shape", .help = "any tensor's, as in 2048x4096", .make = byShape},
    {.name = "layout", .help = "any tensor's", .make = byLayout, .ofGroup = layoutsOf},
    {.name = "language",
     .alias = "lang",
     .help = "the implementation's",
     .make = byLanguage,
     .ofRun = [](const Run& run) { return valuesOf(run.implementation, &Implementation::language); }},
    {.name = "role",
     .help = "baseline or generated",
     .make = byRole,
     .ofRun = [](const Run& run) { return valuesOf(roleOf(run)); }},
    {.name = "kind",
     .help = "the project's: library, individual or vendor",
     .make = byProjectKind,
     .ofRun = [](const Run& run) { return valuesOf(run.author, &Author::kind); }},
    {.name = "framework", .help = "such as pytorch", .make = byFramework, .ofRun = frameworksOf},
    {.name = "cuda", .help = "the toolkit's major version", .make = byCuda, .ofGroup = cudaVersionsOf},
    {.name = "trust",
     .alias = "evidence",
     .help = "at least this evidence",
     .make = byTrust,
     .ordered = true,
     .choices = "reported reproducible verified replicated"},
    {.name = "license",
     .alias = "licence",
     .help = "the code's licence",
     .make = byLicense,
     .choices = "permissive unknown",
     .ofRun = [](const Run& run) { return valuesOf(run.implementation, &Implementation::license); }},
    {.name = "source",
     .alias = "source_available",
     .help = "whether the code is published",
     .make = bySourceCode,
     .choices = "true false"},
    {.name = "installable",
     .help = "whether it has an install recipe",
     .make = byInstallable,
     .choices = "true false"},
    {.name = "status",
     .help = "passed, failed or a kind of failure",
     .make = byStatus,
     .choices = "failed",
     .ofRun = [](const Run& run) { return Values{std::string(nameOf(run.record->status))}; }},
    {.name = "id", .help = "a run, or a submission's number", .make = byId},
    {.name = "group", .help = "the start of a comparison key", .make = byGroupKey},
});

} // namespace

std::span<const SearchKey> searchKeys() {
    return keys;
}

const SearchKey* findSearchKey(std::string_view name) {
    const auto* found = std::ranges::find_if(
        keys, [&](const SearchKey& key) { return key.name == name || (key.alias == name && !name.empty()); });
    return found != keys.end() ? found : nullptr;
}

} // namespace ks
