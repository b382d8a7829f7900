// The commands about profiles.
#include "app/cli/trial_commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/library/trial_store.h"
#include "models/reports/profile_text.h"
#include "models/reports/sheets/profile_sheets.h"
#include "models/trials/trial_change.h"

#include <algorithm>

namespace ks::cli {
namespace {

/// The one case that has all the parameters of --case, or the only one.
Outcome<const TrialCase*> caseNamed(const Invocation& invocation, const Trial& trial) {
    const auto wanted = lowered(replaced(invocation.option("--case").value_or(""), " ", ""));
    std::vector<const TrialCase*> fitting;
    for (const auto& item : trial.cases) {
        const auto own = ',' + lowered(replaced(describeParameters(item.parameters), " ", "")) + ',';
        if (wanted.empty() || std::ranges::all_of(split(wanted, ","), [&](std::string_view part) {
                return contains(own, fmt::format(",{},", part));
            })) {
            fitting.push_back(&item);
        }
    }
    if (fitting.size() != 1) {
        return invocation.fail(fmt::format(
            "{} of trial {} fit. Name one, as in --case '{}'", counted(std::ssize(fitting), "case"), trial.id,
            describeParameters((fitting.empty() ? trial.cases.front() : *fitting.front()).parameters)));
    }
    return fitting.front();
}

/// Of a profile, the one that `option` numbers, or else the longest. Of another trial, the one at its case.
Outcome<Launch> launchOf(const Invocation& invocation, const Library& library, const TrialPtr& trial,
                         const char* option) {
    if (isProfile(*trial)) {
        const auto given = invocation.option(option);
        const auto number = parseInteger(given.value_or("0")).value_or(-1);
        if (number < 0 || number >= std::ssize(trial->cases)) {
            return invocation.fail(fmt::format("{} takes a number from 0 to {} for trial {}", option,
                                               trial->cases.size() - 1, trial->id));
        }
        return given ? Launch{trial, static_cast<std::size_t>(number)} : longestLaunch(trial);
    }
    auto attached = trial->launches.begin();
    if (trial->launches.size() > 1 || invocation.has("--case")) {
        const auto item = caseNamed(invocation, *trial);
        if (!item) {
            return item.error();
        }
        attached = std::ranges::find(trial->launches, caseKeyOf(**item), &AttachedLaunch::caseKey);
    }
    if (attached == trial->launches.end()) {
        return invocation.fail(fmt::format(
            "trial {} is no profile, and has no launch attached there. See profile-attach", trial->id));
    }
    const auto profile = findTrials(invocation, library, std::array{std::to_string(attached->profile)});
    return profile ? Outcome<Launch>(Launch{profile->front(), static_cast<std::size_t>(attached->launch)})
                   : profile.error();
}

/// The launch of the first profile that pairs with this one of the second.
Outcome<Launch> partnerOf(const Invocation& invocation, const TrialPtr& first, const Launch& second) {
    const Assessor assessor(std::make_shared<const Snapshot>(Records()), std::make_shared<const TrialSet>());
    for (const auto& pair : pairTrials(*assessor.assess(first), *assessor.assess(second.profile))) {
        if (pair.first && pair.second == second.number) {
            return Launch{first, *pair.first};
        }
    }
    if (first->cases.size() == 1) {
        return Launch{first};
    }
    return invocation.fail(
        fmt::format("no launch of trial {} pairs with this one. Choose it with --against-launch. {}",
                    first->id, launchLabel(second)));
}

std::string adviceJson(const TrialCase& launch) {
    constexpr std::array kinds{"information", "warning", "optimization", "error"};
    std::vector<std::string> all;
    for (const auto& advice : adviceByGain(launch)) {
        all.push_back(JsonObject()
                          .add("rule", advice.rule)
                          .add("kind", kinds.at(static_cast<std::size_t>(advice.kind)))
                          .add("estimatedGainPercent", advice.gainPercent)
                          .add("local", advice.gainIsLocal)
                          .add("text", advice.text)
                          .text());
    }
    return '[' + joined(all, ",") + ']';
}

Exit printCounters(const Invocation& invocation, const Launch& launch, const Launch* earlier) {
    const auto words = invocation.option("--search").value_or("");
    Sheet sheet =
        earlier != nullptr ? counterChangesSheet(*earlier, launch, words) : countersSheet(launch, words);
    if (invocation.wantsJson()) {
        return invocation.print(
            "", JsonObject()
                    .add("profile", launch.profile->id)
                    .add("launch", static_cast<std::int64_t>(launch.number))
                    .add("againstLaunch", earlier != nullptr
                                              ? std::optional(static_cast<std::int64_t>(earlier->number))
                                              : std::nullopt)
                    .add("case", describeParameters(launch->parameters))
                    .add("timeNs", launch->timeNs())
                    .addRaw("advice", adviceJson(*launch))
                    .addRaw("counters", sheetText(sheet, SheetFormat::Json))
                    .text());
    }
    if (!invocation.format) {
        for (const Launch* one : {earlier, &launch}) {
            if (one != nullptr) {
                invocation.print(fmt::format("Trial {} · {}", one->profile->id, launchLabel(*one)), "");
            }
        }
        for (const auto& [label, value] :
             leadingFigures(*launch, earlier != nullptr ? &**earlier : nullptr)) {
            invocation.print(fmt::format("  {}: {}", label, value), "");
        }
        for (const auto& advice :
             earlier == nullptr && words.empty() ? adviceByGain(*launch) : std::vector<Advice>()) {
            invocation.out() << '\n';
            invocation.print(adviceHeading(advice), "");
            invocation.print("  " + replaced(advice.text, "\n", " "), "");
        }
        invocation.out() << '\n';
    }
    return invocation.print(std::move(sheet));
}

Exit showProfile(const Invocation& invocation) {
    const auto library = invocation.openForReading();
    const auto trials =
        library ? findTrials(invocation, *library, invocation.operands) : invocation.report(library.error());
    const auto launch = trials ? launchOf(invocation, *library, trials->back(), "--launch") : trials.error();
    if (!launch) {
        return launch.error();
    }
    if (trials->size() == 1 && !invocation.has("--against-launch")) {
        return printCounters(invocation, *launch, nullptr);
    }
    const TrialPtr& first = trials->front();
    const auto earlier = isProfile(*first) && !invocation.has("--against-launch")
                             ? partnerOf(invocation, first, *launch)
                             : launchOf(invocation, *library, first, "--against-launch");
    return earlier ? printCounters(invocation, *launch, &*earlier) : earlier.error();
}

Exit attachLaunch(const Invocation& invocation) {
    auto library = invocation.openForReading();
    const auto trials =
        library ? findTrials(invocation, *library, invocation.operands) : invocation.report(library.error());
    const auto item = trials ? caseNamed(invocation, *trials->front()) : trials.error();
    if (!item) {
        return item.error();
    }
    const Trial& timed = *trials->front();
    if ((trials->size() == 1) != invocation.has("--off") || isProfile(timed) ||
        (trials->size() == 2 && !isProfile(*trials->back()))) {
        return invocation.fail("name a timed trial, then a profile or --off", Exit::Usage);
    }
    const auto where = fmt::format("trial {}, {}", timed.id, describeParameters((*item)->parameters));
    if (trials->size() == 1) {
        const auto done = library->trials().detach(timed.id, caseKeyOf(**item));
        return done ? invocation.print("Detached from " + where, JsonObject().addRaw("launch", "null").text())
                    : invocation.report(done.error());
    }
    const auto launch = launchOf(invocation, *library, trials->back(), "--launch");
    if (!launch) {
        return launch.error();
    }
    const auto number = static_cast<std::int64_t>(launch->number);
    const auto done =
        library->trials().attach(timed.id, AttachedLaunch{caseKeyOf(**item), launch->profile->id, number});
    return done ? invocation.print(fmt::format("Attached to {}. {}", where, launchLabel(*launch)),
                                   JsonObject().add("launch", number).text())
                : invocation.report(done.error());
}

} // namespace

std::vector<Command> profileCommands() {
    const Option launch{"--launch", "N", "Which launch, from 0 (default: the longest)"};
    const Option item{"--case", "PARAMETERS", "A timed trial's case, such as m=128,n=64"};
    return {
        {"profile",
         "Show a launch's figures, advice and counters, or set the second of two profiles against the first",
         showProfile,
         {"ID", "A profile, or a trial that a launch is attached to", 1, 2},
         Prints::List,
         {launch,
          item,
          {"--against-launch", "N", "The first one's launch (default: that of the same kernel and shape)"},
          {"--search", "WORDS", "Only the counters with these words"}}},
        {"profile-attach",
         "Attach a profile's launch to a case of a timed trial",
         attachLaunch,
         {"ID_PROFILE", "The timed trial, then the profile", 1, 2},
         Prints::Text,
         {item, launch, {"--off", nullptr, "Detach that case's launch"}}}};
}

} // namespace ks::cli
