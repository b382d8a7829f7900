#include "models/formats/tools/ncu_profile.h"

#include "models/trials/profile.h"

#include <algorithm>

namespace ks {
namespace {

/// `void Sobel<float>(uchar4 *, int)` gives `Sobel<float>`.
std::string_view withoutSignature(std::string_view name) {
    name.remove_prefix(name.starts_with("void ") ? 5 : 0);
    int depth = 0;
    for (auto at = name.ends_with(')') ? name.size() : 0; at-- > 1;) {
        depth += name[at] == ')' ? 1 : name[at] == '(' ? -1 : 0;
        if (depth == 0) {
            return name.substr(0, at);
        }
    }
    return name;
}

/// A report has `tile<(int)32>` where its CSV has `tile<32>`.
std::string withoutCasts(std::string_view name) {
    std::string plain;
    for (auto open = name.find('('); open != std::string_view::npos; open = name.find('(')) {
        const auto close = name.find_first_of("()", open + 1);
        const bool isCast = close < name.size() - 1 && name[close] == ')' &&
                            (isDigit(name[close + 1]) || name[close + 1] == '-');
        plain += name.substr(0, isCast ? open : open + 1);
        name.remove_prefix((isCast ? close : open) + 1);
    }
    return plain.append(name);
}

std::optional<double> bytesMoved(const TrialCase& item) {
    if (const auto all = item.valueOf({"dram__bytes.sum"})) {
        return all;
    }
    for (const char* start : {"dram__bytes_", "dram__bytes_op_"}) {
        const auto read = item.valueOf({fmt::format("{}read.sum", start)});
        if (const auto written = item.valueOf({fmt::format("{}write.sum", start)}); read && written) {
            return *read + *written;
        }
    }
    return std::nullopt;
}

/// Adds, multiplies and fused ones of each precision. Tensor cores have no part in these counters.
std::optional<double> flopsDone(const TrialCase& item) {
    const double cycles =
        item.valueOf({"smsp__cycles_elapsed.avg.per_second"}).value_or(0) * item.timeNs().value_or(0) / 1e9;
    std::map<std::string_view, double> counts; // By `fadd`, `dfma` and so on.
    for (const auto& counter : item.metrics) {
        constexpr std::string_view stem = "__sass_thread_inst_executed_op_";
        const std::string_view name = counter.name;
        const auto at = name.starts_with("sm") ? name.find(stem) : std::string_view::npos;
        if (at == std::string_view::npos || name.size() < at + stem.size() + 4) {
            continue;
        }
        const auto kind = name.substr(at + stem.size(), 4);
        const auto rest = name.substr(at + stem.size() + 4);
        if (!contains("dfh", kind.substr(0, 1)) || !contains("add mul fma", kind.substr(1))) {
            continue;
        }
        if (rest == "_pred_on.sum") {
            counts[kind] = counter.value;
        } else if (rest == "_pred_on.sum.per_cycle_elapsed" && cycles > 0) {
            counts.try_emplace(kind, counter.value * cycles);
        }
    }
    double sum = 0;
    for (const auto& [kind, count] : counts) {
        sum += kind.ends_with("fma") ? 2 * count : count;
    }
    return counts.empty() ? std::nullopt : std::optional(sum);
}

std::string shapeFrom(const TrialCase& item, std::string_view what) {
    std::vector<std::string> sizes;
    for (const char axis : {'x', 'y', 'z'}) {
        const auto size = item.valueOf({fmt::format("launch__{}_dim_{}", what, axis)});
        sizes.push_back(size ? fmt::to_string(*size) : "");
    }
    return joined(sizes, "×");
}

} // namespace

bool NcuProfile::add(ProfiledLaunch launch) {
    counters_ += launch.counters.size() + launch.remarks.texts.size();
    if (counters_ > maxCountersPerFile) {
        reading_.log.refuse(std::nullopt, "its later launches are left out, as a file may have 4 million "
                                          "counters. Profile fewer, with --launch-count or --kernel-name");
        return false;
    }
    TrialCase item{.checking = Checking::Unchecked, .metrics = std::move(launch.counters)};
    const auto time = timeIn(item.valueOf(counters::duration), 1);
    item.untimed = !(time > 0.0);
    if (!item.untimed && launch.invocations) {
        item.summary = TimeSummary{.meanNs = time, .count = launch.invocations};
    } else if (!item.untimed) {
        item.medianNs = time;
    }
    for (const auto& [quantity, value, label] :
         {std::tuple{quantities::bytes, bytesMoved(item), "Derived: Bytes to and from DRAM"},
          {quantities::flops, flopsDone(item), "Derived: FLOPs outside tensor cores"}}) {
        if (value) {
            item.metrics.push_back({quantity.name, quantity.unit, *value, {}, label});
        }
    }

    item.parameters = {{std::string(parameters::kernel), withoutCasts(withoutSignature(launch.kernel))}};
    for (const auto& [name, stated] : {std::pair{"grid", launch.grid}, {"block", launch.block}}) {
        if (const auto shape = stated.empty() ? shapeFrom(item, name) : stated; !shape.empty()) {
            item.parameters.push_back({name, shape});
        }
    }
    item.parameters.push_back({std::string(parameters::call), ++calls_[identityOf(item.parameters)]});

    if (!head_) {
        const auto program = std::filesystem::path(trimmed(launch.process)).filename().string();
        head_ = headOf(reading_, tools::nsightCompute,
                       program.empty() ? "a profile" : "profile of " + program, tools::nsightCompute);
        head_->profiled = true;
    }
    auto& texts = launch.remarks.texts;
    if (const auto gpu = std::ranges::find(texts, "device__attribute_display_name", &TrialDetail::name);
        gpu != texts.end()) {
        head_->gpu = gpu->text;
    }
    texts.push_back({"signature", launch.kernel});
    item.remarks = launch.remarks;
    trials_.add(*head_, std::move(item));
    return true;
}

void NcuProfile::endReport() {
    trials_.endRun();
    head_.reset();
    calls_.clear();
}

} // namespace ks
