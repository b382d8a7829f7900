#include "models/records/gpu_names.h"

#include "models/records/text.h"

#include <algorithm>

namespace ks {

std::string gpuKey(std::string_view name) {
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

bool isProduct(std::string_view device, std::string_view product) {
    const auto key = gpuKey(device);
    const auto wanted = gpuKey(product);
    if (wanted.empty() || !key.starts_with(wanted + ' ')) {
        return !wanted.empty() && key == wanted;
    }
    return std::ranges::all_of(split(std::string_view(key).substr(wanted.size() + 1), " "),
                               [](std::string_view word) {
                                   return word.starts_with("sxm") || word.starts_with("hbm") ||
                                          word.ends_with("gb") || word == "pcie" || word == "oam";
                               });
}

} // namespace ks
