#include "models/hardware/gpu_identity.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {
namespace {

/// The size of a data-centre GPU's memory mostly says nothing of its speed. A graphics card's name has one
/// only where it tells two cards apart.
bool memoryMatters(std::string_view model, std::string_view size) {
    return model.starts_with("rtx") || model.starts_with("gtx") ||
           (size == "40gb" && (model.starts_with("a100") || model.starts_with("a800")));
}

bool isSize(std::string_view word) {
    return word.ends_with("gb") && parseInteger(word.substr(0, word.size() - 2));
}

/// A data-centre GPU is taken to be the socketed one unless it says otherwise, as catalogs and drivers do.
bool onlyDescribes(std::string_view word) {
    return word.starts_with("sxm") || word.starts_with("hbm") || word == "oam" || isSize(word);
}

} // namespace

std::string plainGpuName(std::string_view name) {
    auto plain = lowered(replaced(name, noBreakSpace, " "));
    std::ranges::replace_if(
        plain, [](char c) { return c == '_' || c == '-'; }, ' ');
    std::vector<std::string> words;
    for (const auto word : split(plain, " ")) {
        if (word != "nvidia" && word != "amd" && word != "instinct") {
            words.emplace_back(word);
        }
    }
    return joined(words, " ");
}

GpuId::GpuId(std::string_view name) {
    const auto plain = plainGpuName(name);
    const auto words = split(plain, " ");
    std::vector<std::string> kept;
    std::string memory;
    for (std::size_t i = 0; i < words.size(); ++i) {
        std::string word(words[i]);
        if (i + 1 < words.size() && words[i + 1] == "gb") {
            word += words[++i];
        }
        if (kept.empty() || !onlyDescribes(word)) {
            kept.push_back(word == "tesla" || word == "geforce" ? "" : word);
        } else if (isSize(word) && memoryMatters(joined(kept, " "), word)) {
            memory = word;
        }
    }
    kept.push_back(memory);
    key_ = joined(kept, " ");
}

bool isSameGpu(std::string_view one, std::string_view other) {
    const GpuId id(one);
    return !id.key().empty() && (one == other || id == GpuId(other));
}

} // namespace ks
