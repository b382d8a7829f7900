#include "models/trials/trial_head.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {

std::string TrialHead::commitText() const {
    return commit ? *commit + (dirty == true ? ", with uncommitted changes" : "") : "";
}

bool matchesWords(const TrialHead& trial, std::string_view words) {
    const auto text = lowered(joined({trial.title(), trial.solution, trial.operation,
                                      trial.chosenOperation.value_or(""), trial.gpu.value_or(""), trial.note},
                                     " "));
    return std::ranges::all_of(split(words, " "),
                               [&](std::string_view word) { return contains(text, lowered(word)); });
}

bool withSameTimer(const TrialHead& a, const TrialHead& b) {
    // A trace names no timer, and both harnesses that write traces use the leaderboard's.
    const auto timerOf = [](const TrialHead& trial) {
        return trial.timer ? std::string_view(*trial.timer) : officialTimer;
    };
    return a.profiled == b.profiled && timerOf(a) == timerOf(b);
}

} // namespace ks
