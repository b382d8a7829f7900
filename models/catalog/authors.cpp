#include "models/catalog/authors.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

std::vector<const Author*> authorsCalled(const Snapshot& snapshot, std::string_view name) {
    const auto folded = lowered(trimmed(name));
    std::vector<const Author*> namesakes;
    for (const auto& author : snapshot.authors()) {
        if (author.project == name && lowered(author.name) != folded) {
            return {&author};
        }
        if (lowered(author.name) == folded) {
            namesakes.push_back(&author);
        }
    }
    return namesakes;
}

} // namespace

bool Entrant::includes(const Author* author) const {
    return std::ranges::find(authors, author) != authors.end();
}

std::string Entrant::name() const {
    std::vector<std::string> names;
    for (const Author* author : authors) {
        if (std::ranges::count(names, author->name) == 0) {
            names.push_back(author->name);
        }
    }
    return joined(names, " / ");
}

std::optional<std::string> Entrant::settingValue() const {
    std::vector<std::string> keys;
    std::ranges::transform(authors, std::back_inserter(keys),
                           [](const Author* author) { return keyOf(*author); });
    return empty() ? std::nullopt : std::optional(joined(keys, "\n"));
}

const std::string& keyOf(const Author& author) {
    return author.project ? *author.project : author.name;
}

Result<const Author*, std::string> findAuthor(const Snapshot& snapshot, std::string_view name,
                                              std::span<const Run* const> preferred) {
    const auto all = authorsCalled(snapshot, name);
    auto found = all;
    if (found.size() > 1) {
        std::erase_if(found, [&](const Author* author) {
            return std::ranges::find(preferred, author, &Run::author) == preferred.end();
        });
    }
    if (found.size() == 1) {
        return found.front();
    }
    std::vector<std::string> keys;
    for (const Author* author : all) {
        if (author->project == name) {
            return author;
        }
        keys.push_back(keyOf(*author));
    }
    return all.empty() ? fmt::format("no author is called {}. The standings list them all", excerpt(name))
                       : fmt::format("{} authors are called {}. Name the project: {}", all.size(),
                                     excerpt(name), joined(keys, " or "));
}

Entrant findMe(const Snapshot& snapshot, const Notebook& notebook) {
    Entrant me;
    const auto setting = notebook.setting(Setting::Me);
    if (!setting) {
        return me;
    }
    for (const auto key : split(*setting, "\n")) {
        if (const auto author = findAuthor(snapshot, key); author && !me.includes(*author)) {
            me.authors.push_back(*author);
        }
    }
    return me;
}

} // namespace ks
