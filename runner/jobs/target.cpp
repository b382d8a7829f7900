#include "runner/jobs/target.h"

#include "models/base/text.h"

#include <algorithm>
#include <utility>

namespace ks::runner {

std::string Target::label() const {
    const auto machine = sshHost.empty() ? slurm ? "a Slurm node" : "this machine"
                         : slurm         ? "a Slurm node behind " + sshHost
                                         : sshHost;
    return container.empty() ? machine : machine + ", in a container";
}

std::optional<std::string> Target::fault() const {
    // The user's configuration may hand the name to a shell, in a ProxyCommand.
    const bool isName = std::ranges::all_of(lowered(sshHost), [](char c) {
        return isDigit(c) || isLowerLetter(c) || contains("._-@:/[]%+", {&c, 1});
    });
    if (!isName || sshHost.starts_with('-')) {
        return excerpt(sshHost) +
               " is no SSH host. Write a name from your SSH configuration, user@host or ssh://user@host:port";
    }
    const auto words = splitWords(container);
    if (!words) {
        return "A quotation mark in the container's command is never closed";
    }
    const auto has = [&](std::string_view any) {
        return std::ranges::find_first_of(*words, split(any, " ")) != words->end();
    };
    if (has("docker podman") && (!has("-i --interactive") || has("-t --tty -it -ti"))) {
        return "The job reaches its container on standard input, so give it -i and no -t, as in: docker run "
               "--rm -i --gpus all IMAGE";
    }
    if (slurm && !splitWords(slurmOptions)) {
        return "A quotation mark in the Slurm options is never closed";
    }
    return std::nullopt;
}

std::optional<std::vector<std::string>> splitWords(std::string_view text) {
    std::vector<std::string> words;
    bool inWord = false;
    char quote = '\0';
    for (const char c : text) {
        if (quote == '\0' && contains(" \t\r\n", {&c, 1})) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true)) {
            words.emplace_back();
        }
        if (quote == '\0' ? c == '"' || c == '\'' : c == quote) {
            quote = quote == '\0' ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    return quote == '\0' ? std::optional(words) : std::nullopt;
}

} // namespace ks::runner
