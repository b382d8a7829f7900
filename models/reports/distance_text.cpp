#include "models/reports/distance_text.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/limits/trial_distances.h"
#include "models/reports/display.h"
#include "models/trials/tools.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

std::string withPrefix(double value, std::string_view unit) {
    constexpr std::array prefixes{"", "k", "M", "G", "T", "P"};
    std::size_t step = 0;
    for (; step + 1 < prefixes.size() && value >= 999.95; ++step) {
        value /= 1000;
    }
    return fmt::format("{:.{}f} {}{}", value, step == 0 ? 0 : value < 9.995 ? 2 : 1, prefixes[step], unit);
}

std::string capitalised(std::string text) {
    if (!text.empty() && isLowerLetter(text.front())) {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

std::string floorName(const Distance& distance) {
    return fmt::format("{} {} floor", distance.work->basis == WorkBasis::Measured ? "counters'" : "estimated",
                       nameOf(distance.floor->by()));
}

/// "5,441 GB/s, 68% of the B200's peak"
std::string shareText(const Distance& distance) {
    const auto share = distance.shareOfPeak();
    if (!share) {
        return "";
    }
    const Floor& floor = *distance.floor;
    const bool byCompute = floor.by() == Bottleneck::Compute;
    return fmt::format("{}, {} of the {}'s {}",
                       byCompute ? formatAmount(*distance.teraflops(), "TFLOP/s")
                                 : formatAmount(*distance.gigabytesPerSecond(), "GB/s"),
                       formatShare(*share), distance.peaks->name,
                       byCompute ? fmt::format("{} peak", nameOf(floor.roof->precision)) : "bandwidth");
}

/// The evidence for its bottleneck, to follow a colon. It may be empty.
std::string evidenceOf(const Distance& distance) {
    if (distance.bottleneck == Bottleneck::TooSmall) {
        return distance.blocks && distance.peaks && distance.blocks < distance.peaks->multiprocessors
                   ? fmt::format("it has {} for {} SMs", counted(*distance.blocks, "block"),
                                 *distance.peaks->multiprocessors)
                   : "its time is mostly launch and latency";
    }
    if (const auto& used = distance.utilisation) {
        return fmt::format("the profiler measured {} of the compute peak and {} of the memory peak{}",
                           formatShare(used->compute / 100), formatShare(used->memory / 100),
                           distance.bottleneck == Bottleneck::Unknown ? ", which points to stalls" : "");
    }
    if (distance.boundShowsCompute()) {
        return fmt::format("the official bound is {:.1f}× the time that its bytes need",
                           *distance.boundNs / distance.floor->ns);
    }
    if (distance.bottleneck == Bottleneck::Unknown && distance.floor) {
        return distance.work->basis == WorkBasis::Measured ? "its counters leave out the tensor cores"
               : distance.work->flops ? "the peak for its kind of arithmetic is not known"
                                      : "only its bytes are counted, not its FLOPs";
    }
    return shareText(distance);
}

std::string verdictSentence(const Distance& distance) {
    if (distance.bottleneck == Bottleneck::Unknown && !distance.floor && !distance.utilisation) {
        return "";
    }
    const auto verdict = distance.bottleneck == Bottleneck::Unknown
                             ? "What limits it is not known"
                             : "It is " + bottleneckText(distance.bottleneck);
    return joined({verdict, evidenceOf(distance)}, ": ") + '.';
}

std::string unreachableBoundText(const Distance& distance) {
    if (!distance.floor || !distance.boundNs || *distance.boundNs > 0.9 * distance.floor->ns) {
        return "";
    }
    return fmt::format("The official bound lies below the time that {}, so {}.",
                       distance.floor->by() == Bottleneck::Memory ? "its tensors need to cross the memory bus"
                                                                  : "its FLOPs need",
                       distance.room() ? "at most " + formatRatio(*distance.room()) + " is there to gain"
                                       : "it may be out of reach");
}

std::string caseText(const Assessment& assessment, const AssessedCase& item) {
    if (const Parameter* kernel =
            assessment.trial->profiled ? parameterNamed(item.parameters, parameters::kernel) : nullptr) {
        return excerpt(kernel->valueText());
    }
    // Only what tells it from the others, of which CUTLASS's cases have dozens.
    auto own = item.parameters;
    std::erase_if(own, [&](const Parameter& parameter) {
        return assessment.cases.size() > 1 &&
               std::ranges::all_of(assessment.cases, [&](const AssessedCase& other) {
                   return std::ranges::count(other.parameters, parameter) > 0;
               });
    });
    constexpr std::size_t most = 5;
    const bool cut = own.size() > most;
    own.resize(std::min(own.size(), most));
    return own.empty() ? "this case" : describeParameters(own) + (cut ? ", …" : "");
}

} // namespace

std::string formatBytes(double bytes) {
    return withPrefix(bytes, "B");
}

std::string formatFlops(double flops) {
    return withPrefix(flops, "FLOP");
}

std::string formatShare(double share) {
    return share < 0.0095 || (share > 0.99 && share < 1) ? formatPercent(share)
                                                         : fmt::format("{:.0f}%", share * 100);
}

std::string bottleneckText(Bottleneck bottleneck) {
    constexpr std::array texts{"not known", "memory-bound", "compute-bound", "too small to fill the GPU"};
    return texts[static_cast<std::size_t>(bottleneck)];
}

std::string briefBottleneck(Bottleneck bottleneck) {
    return bottleneck == Bottleneck::Unknown ? "not known" : replaced(nameOf(bottleneck), "_", " ");
}

std::string ratesText(const Distance& distance) {
    const auto bandwidth = distance.gigabytesPerSecond();
    const auto compute = distance.teraflops();
    return joined({bandwidth ? formatAmount(*bandwidth, "GB/s") : "",
                   compute ? formatAmount(*compute, "TFLOP/s") : ""});
}

std::string ratiosText(const Distance& distance) {
    const auto overBound = distance.overBound();
    const auto overFloor = distance.overFloor();
    return joined({overBound ? fmt::format("{} the official bound ({})", formatRatio(*overBound),
                                           formatDuration(*distance.boundNs))
                             : "",
                   overFloor ? fmt::format("{} the {} ({})", formatRatio(*overFloor), floorName(distance),
                                           formatDuration(distance.floor->ns))
                             : ""},
                  " and ");
}

std::string distanceLine(const Distance& distance) {
    const bool isSmall = distance.bottleneck == Bottleneck::TooSmall;
    const auto overBound = distance.overBound();
    const auto overFloor = isSmall ? std::nullopt : distance.overFloor();
    const auto share = distance.bottleneck != Bottleneck::Unknown ? distance.shareOfPeak() : std::nullopt;
    return !distance.timeNs
               ? ""
               : capitalised(joined(
                     {distance.bottleneck != Bottleneck::Unknown ? bottleneckText(distance.bottleneck) : "",
                      overBound ? formatRatio(*overBound) + " the bound" : "",
                      overFloor ? formatRatio(*overFloor) + " the estimated floor" : "",
                      share && !overBound ? formatShare(*share) + " of peak" : ""}));
}

std::string noFloorText(const Distance& distance) {
    if (distance.floor) {
        return "";
    }
    switch (distance.noFloor) {
    case NoFloor::UnknownOperation:
        return "There is no floor, as the library doesn't know its tensors. Import its problem, or give "
               "formulas.";
    case NoFloor::UnknownSizes:
        return "There is no floor, as a tensor's size or type doesn't follow from the case. A formula of "
               "bytes would give one.";
    case NoFloor::UnknownPages:
        return "There is no floor, as the case doesn't say how much of its paged cache is read.";
    case NoFloor::OtherPass:
        return "There is no floor, as only the forward pass's tensors are published.";
    case NoFloor::NoCounters:
        return "There is no floor, as the profile didn't count bytes. Profile with --set full.";
    case NoFloor::NoGpu:
        return "There is no floor, as no GPU is named.";
    case NoFloor::UnknownGpu:
        return "There is no floor, as this GPU's peaks are not known. They can be added to the library's "
               "GPUs.";
    case NoFloor::BeatenByRun:
        return fmt::format(
            "The estimated floor is withheld, as the ranked run {} beats it: a kernel may touch only part of "
            "a tensor, or find it in the cache.",
            distance.beatenBy.value_or(Digest()).brief());
    case NoFloor::BeatenFromCache:
        return "The floor is withheld, as this time beats it. Its bytes fit in the GPU's cache, which may "
               "not have been flushed.";
    default:
        return "The floor is withheld, as this time beats it. Either less work was done than is counted, or "
               "the time is wrong.";
    }
}

std::string explanationOf(const Distance& distance) {
    return joined(
        {verdictSentence(distance), unreachableBoundText(distance),
         distance.utilisation && distance.noFloor == NoFloor::NoCounters ? "" : noFloorText(distance),
         distance.floor && distance.beatenBy
             ? fmt::format("Its FLOPs are withheld, as the ranked run {} beats their floor.",
                           distance.beatenBy->brief())
             : ""},
        " ");
}

ReportSection distanceSection(const Distance& distance) {
    ReportSection section{.title = "Distance to the hardware", .note = explanationOf(distance)};
    const auto add = [&](const std::string& label, const std::string& value) {
        if (!value.empty()) {
            section.rows.push_back({label, value});
        }
    };
    const auto timeAndRatio = [](double ns, std::optional<double> ratio) {
        return joined({formatDuration(ns), ratio ? "it takes " + formatRatio(*ratio) + " that" : ""});
    };
    if (const auto& work = distance.work) {
        add(fmt::format("{} work", nameOf(work->basis)),
            joined({formatBytes(work->bytes), work->flops ? formatFlops(*work->flops) : ""}));
    }
    add("achieved", ratesText(distance));
    add("official bound", distance.boundNs ? timeAndRatio(*distance.boundNs, distance.overBound()) : "");
    if (distance.floor) {
        add("estimated floor", joined({std::string(nameOf(distance.floor->by())),
                                       timeAndRatio(distance.floor->ns, distance.overFloor())}));
    }
    return section;
}

std::string limitJson(const Distance& distance) {
    if (!distance.floor) {
        return "null";
    }
    return JsonObject()
        .add("bytes", distance.work->bytes)
        .add("flops", distance.work->flops)
        .add("floorNs", distance.floor->ns)
        .add("by", nameOf(distance.floor->by()))
        .add("ratio", distance.overFloor())
        .add("basis", nameOf(distance.work->basis))
        .add("limitedBy", nameOf(distance.bottleneck))
        .add("gigabytesPerSecond", distance.gigabytesPerSecond())
        .add("teraflops", distance.teraflops())
        .add("shareOfPeak", distance.shareOfPeak())
        .text();
}

std::string nextCaseLine(const Assessment& assessment) {
    if (const auto failed = std::ranges::find_if(assessment.cases, &AssessedCase::failed);
        failed != assessment.cases.end()) {
        return fmt::format("Mend {} first: it fails.", caseText(assessment, *failed));
    }
    const auto places = casesByGain(assessment);
    if (places.empty()) {
        return "No case has a time to set against the hardware.";
    }
    const AssessedCase& item = assessment.cases[places.front()];
    const Distance& distance = item.distance;
    const auto name = caseText(assessment, item);
    if (assessment.trial->profiled) {
        return fmt::format("Work on {} first: it takes the longest, {}. {}", name,
                           formatDuration(*distance.timeNs), explanationOf(distance));
    }
    if (!distance.room()) {
        return "Which case has room can't be told. " + explanationOf(distance);
    }
    if (item.scoreToGain.value_or(*distance.room() - 1) <= 0) {
        return "No case has anything left to gain: each is at its bound or its floor.";
    }
    if (!item.scoreToGain && distance.bottleneck == Bottleneck::TooSmall) {
        return "The cases that have a floor are too small to fill the GPU: their time is mostly launch and "
               "latency.";
    }
    const auto limit = distance.reachableNs == distance.boundNs   ? "its official bound"
                       : distance.reachableNs == shortestKernelNs ? "the shortest launch"
                                                                  : "its estimated floor";
    const auto share = shareText(distance);
    const auto why =
        distance.bottleneck == Bottleneck::Unknown
            ? ""
            : joined({"is " + bottleneckText(distance.bottleneck), share.empty() ? "" : '(' + share + ')'},
                     " ");
    return fmt::format(
        "Work on {} first: it {}{}.", name,
        joined({why, fmt::format("takes {} {}", formatRatio(*distance.room()), limit)}, " and "),
        item.scoreToGain ? ", which leaves " + formatScore(*item.scoreToGain) + " of score to gain" : "");
}

} // namespace ks
