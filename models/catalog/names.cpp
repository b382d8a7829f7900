#include "models/catalog/names.h"

#include "models/base/text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ks {
namespace {

/// Spellings of the acronyms and proper names in operation names, by their lower-case form.
const std::map<std::string, std::string, std::less<>>& spellings() {
    static const auto table = [] {
        constexpr std::string_view words = "2D 3D AltUp BF16 Conformer ConvNeXtV2 DS DSA E2M1 FFN FFT FP16 "
                                           "FP32 FP4 FP6 FP8 GDN GeGLU GELU GEMM GEMV "
                                           "GQA GRN GroupNorm HQ Hyena INT4 INT8 IoU KV LayerNorm LM Mamba "
                                           "Mamba2 MLA MLP MoE MTP MXFP4 MXFP8 NeoX "
                                           "NHWC NVFP4 QK QKV ResNet RFFT RMS RMSNorm RoPE SAM SiLU SSM SSU "
                                           "SwiGLU TRTLLM UNet VAE Whisper YaRN";
        std::map<std::string, std::string, std::less<>> result;
        for (const auto word : split(words, " ")) {
            result.emplace(lowered(word), word);
        }
        return result;
    }();
    return table;
}

bool haveOneAuthorName(const Run& a, const Run& b) {
    return a.author == b.author ||
           (a.author != nullptr && b.author != nullptr && a.author->name == b.author->name);
}

} // namespace

std::string operationTitle(std::string_view rawName) {
    if (contains(rawName, " ")) {
        return std::string(rawName);
    }
    auto words = split(rawName, "_");
    if (words.size() > 1 && std::ranges::all_of(words.front(), isDigit)) {
        words.erase(words.begin());
    }
    std::vector<std::string> spelled;
    for (const auto word : words) {
        const auto spelling = spellings().find(word);
        spelled.emplace_back(spelling != spellings().end() ? spelling->second : word);
    }
    std::string title = joined(spelled, " ");
    if (title.empty()) {
        return std::string(rawName);
    }
    if (isLowerLetter(title.front())) {
        title.front() = static_cast<char>(title.front() - 'a' + 'A');
    }
    return title;
}

std::optional<std::string> gpuOf(const Group& group) {
    return group.environment != nullptr ? std::optional(group.environment->product) : std::nullopt;
}

std::string shortGpuName(std::string_view product) {
    for (const std::string_view prefix : {"NVIDIA ", "AMD ", "Instinct "}) {
        product.remove_prefix(product.starts_with(prefix) ? prefix.size() : 0);
    }
    return std::string(product);
}

std::optional<std::string> stackOf(const Group& group) {
    return group.protocol != nullptr ? group.protocol->version : std::nullopt;
}

std::optional<std::string> levelOf(const Snapshot& snapshot, const std::string& problem) {
    if (const ProblemOutline* outline = snapshot.outlineOf(problem); outline != nullptr && outline->level) {
        return outline->level;
    }
    const Board* board = snapshot.boardOf(problem);
    return board != nullptr && board->kernelId ? levelOfProblem(*board->kernelId, problem) : std::nullopt;
}

std::vector<std::string> familiesOf(const Group& group) {
    std::vector<std::string> families;
    if (group.operationListing != nullptr && group.operationListing->family) {
        families.push_back(*group.operationListing->family);
    }
    if (group.definition != nullptr && std::ranges::count(families, group.definition->family) == 0) {
        families.push_back(group.definition->family);
    }
    return families;
}

std::string setupLabel(const Group& group) {
    const auto stack = stackOf(group) ? "stack " + stackOf(group).value_or("") : "";
    const auto variant = group.protocol != nullptr ? group.protocol->variant.value_or("") : "";
    if (group.environment == nullptr) {
        return joined({"unknown GPU", variant, stack});
    }
    const auto gpu = shortGpuName(group.environment->product);
    const auto formFactor = group.environment->formFactor.value_or("");
    return joined({gpu, formFactor == "runner:" + gpu ? "" : replaced(formFactor, "runner:", "runner "),
                   variant, stack.empty() ? group.environment->framework.value_or("") : stack});
}

bool sameOperation(const Group& a, const Group& b) {
    if (a.workload != nullptr && b.workload != nullptr) {
        return a.workload->operation == b.workload->operation;
    }
    return a.record().workload == b.record().workload || (a.operation && a.operation == b.operation);
}

std::vector<std::string> titleParts(std::string_view title) {
    const auto plain = replaced(title, noBreakSpace, " ");
    const auto parts = split(plain, dotSeparator);
    return {parts.begin(), parts.end()};
}

std::string authorName(const Run& run) {
    return run.author != nullptr ? run.author->name : "unknown author";
}

std::string implementationName(const Run& run) {
    if (run.implementation == nullptr && run.page != nullptr && run.page->implementation) {
        return *run.page->implementation;
    }
    const std::string& title = run.implementation != nullptr ? run.implementation->title : run.record->title;
    const auto benchmark = run.record->benchmark.value_or("");
    const auto gpu = shortGpuName(gpuOf(*run.group).value_or(""));
    std::vector<std::string> kept;
    for (const auto& part : titleParts(title)) {
        if (part != run.group->operation && part != gpu && part != split(benchmark, "/").front()) {
            kept.emplace_back(part);
        }
    }
    return kept.empty() ? title : joined(kept);
}

std::string distinctImplementationName(const Run& run) {
    auto name = implementationName(run);
    bool twinned = false;
    for (const Run* other : run.group->runs) {
        if (other != &run && haveOneAuthorName(run, *other) && implementationName(*other) == name) {
            twinned = true;
            if (run.listedOnly || other->record->observedAt.date() == run.record->observedAt.date()) {
                return joined({name, run.digest().brief()});
            }
        }
    }
    return twinned ? joined({name, run.record->observedAt.date()}) : name;
}

std::string runLabel(const Run& run) {
    auto implementation = distinctImplementationName(run);
    if (run.author == nullptr || titleParts(implementation).front() == run.author->name) {
        return implementation;
    }
    return joined({run.author->name, implementation});
}

std::string shortRunLabel(const Run& run) {
    const auto namesakes = std::ranges::count_if(
        run.group->runs, [&](const Run* other) { return haveOneAuthorName(run, *other); });
    if (namesakes == std::ssize(run.group->runs)) {
        return distinctImplementationName(run);
    }
    return namesakes == 1 && run.author != nullptr ? run.author->name : runLabel(run);
}

std::string distinctAuthorName(const Run& run) {
    const bool shared = std::ranges::any_of(
        run.group->runs, [&](const Run* other) { return other != &run && haveOneAuthorName(run, *other); });
    return shared || run.author == nullptr ? runLabel(run) : run.author->name;
}

std::optional<std::string> roleOf(const Run& run) {
    if (run.implementation == nullptr || !run.implementation->role) {
        return std::nullopt;
    }
    return run.implementation->role == "llm-generated" ? "generated" : run.implementation->role->string();
}

std::string specLabel(std::string_view path) {
    for (const std::string_view heading :
         {"measurement.", "hardware.", "software.", "libraries.", "settings.", "devicePolicy."}) {
        path.remove_prefix(path.starts_with(heading) ? heading.size() : 0);
    }
    std::string label;
    char previous = ' ';
    for (const char c : path) {
        const bool startsWord = isLowerLetter(previous) && c >= 'A' && c <= 'Z';
        label += startsWord ? std::string{' ', static_cast<char>(c - 'A' + 'a')}
                            : std::string{c == '.' || c == '_' ? ' ' : c};
        previous = c;
    }
    return label;
}

Source unlistedSource(const std::string& slug, const RunPage* page) {
    if (slug == fictionalSource) {
        return {slug, "Fictional sample", "Invented to show the window. These are not measurements"};
    }
    if (slug == solExecBench) {
        return {slug, "NVIDIA SOL-ExecBench"};
    }
    return {slug, page != nullptr ? page->sourceName.value_or(slug) : slug};
}

std::string naturalKey(std::string_view text) {
    const auto folded = lowered(text);
    std::string key;
    key.reserve(folded.size() + 16);
    for (auto at = folded.begin(); at != folded.end();) {
        const auto end = std::find_if_not(at, folded.end(), isDigit);
        if (at == end) {
            key += *at++;
        } else {
            // The count of digits goes first, so that longer numbers sort later.
            key += {'0', static_cast<char>('0' + std::min<std::ptrdiff_t>(end - at, 64))};
            key.append(std::exchange(at, end), end);
        }
    }
    return key;
}

} // namespace ks
