// Nsight Compute's own report: `NVR\0`, a header, then blocks. Each block is a header and a payload of
// sources and results, all protobuf messages behind their lengths. A .ncu-repz is the same in zstd.
#include "models/base/wire.h"
#include "models/formats/registry.h"
#include "models/formats/tools/ncu_messages.h"
#include "models/formats/tools/ncu_profile.h"
#include "models/formats/tools/wire_stream.h"

#include <cmath>

namespace ks {
namespace {

using WireField = WireStream::Field;

constexpr std::string_view magic{"NVR\0", 4};
constexpr std::uint64_t knownVersion = 7;

/// A kind of result, in the order in which a payload has them, with its fields' numbers.
struct ResultKind {
    std::uint64_t countField; ///< In the block's header.
    std::uint64_t metrics;
    std::uint64_t sections;
    std::uint64_t rules;
    const char* name; ///< Null for a kernel, which has its own.
};

constexpr std::array<ResultKind, 4> resultKinds{{{2, 13, 17, 19, nullptr},
                                                 {7, 4, 7, 20, "range"},
                                                 {8, 4, 7, 21, "command list"},
                                                 {9, 4, 7, 22, "graph"}}};

class ReportReader {
public:
    ReportReader(ByteSource& bytes, Reading& reading) : in_(bytes), reading_(reading), profile_(reading) {}

    bool read() {
        try {
            if (in_.take(magic.size()) != magic) {
                return false;
            }
            checkVersion();
            while (!in_.atEnd() && readBlock()) {
            }
            if (results_.empty() && reading_.log.refused() == 0 && !reading_.input.discovered) {
                reading_.log.refuse(std::nullopt, "this report has no launches");
            }
        } catch (const wire::Damaged&) {
            refuseRest("it is cut off or damaged");
        } catch (const UnreadableInput& error) {
            if (results_.empty()) {
                throw;
            }
            refuseRest(error.what());
        }
        nameMetrics();
        return profile_.finish();
    }

private:
    /// With each metric under the number of its name.
    struct Result {
        ProfiledLaunch launch;
        std::vector<std::pair<std::uint64_t, double>> numbers;
        std::vector<std::pair<std::uint64_t, std::string>> texts;
    };

    void refuseRest(std::string_view cause) {
        reading_.log.refuse(std::nullopt,
                            fmt::format("at byte {}, after {}: {}",
                                        groupedDigits(static_cast<std::int64_t>(in_.position())),
                                        counted(std::ssize(results_), "whole result"), cause));
    }

    void checkVersion() {
        std::uint64_t version = 0;
        in_.eachField(in_.fixed32(),
                      [&](const WireField& field) { version = field.number == 1 ? field.value : version; });
        if (version != knownVersion) {
            throw UnreadableInput(fmt::format(
                "this report of Nsight Compute has version {}, and Kernelscope reads {}. Convert it: "
                "ncu --import FILE --csv --page raw > profile.csv",
                version, knownVersion));
        }
    }

    bool readBlock() {
        std::array<std::uint64_t, 10>
            numbers{}; // By field: 1 sources, 5 the payload's bytes, and the results' counts.
        in_.eachField(in_.fixed32(), [&](const WireField& field) {
            if (!field.hasBytes && field.number < numbers.size()) {
                numbers[field.number] = field.value;
            } else if (field.hasBytes && field.number == 4) {
                std::ranges::move(ncu::stringTable(in_.take(field.value)), std::back_inserter(names_));
            } else if (field.hasBytes && field.number == 6) {
                process_ = ncu::processName(in_.take(field.value));
            }
        });
        const auto end = in_.position() + numbers[5];
        for (auto sources = numbers[1]; sources > 0; --sources) {
            in_.skip(in_.fixed32());
        }
        for (const auto& kind : resultKinds) {
            for (auto count = numbers[kind.countField]; count > 0; --count) {
                results_.push_back(readResult(kind));
                if (metrics_ > maxCountersPerFile || results_.size() > maxCasesPerFile) {
                    return false; // NcuProfile says so.
                }
            }
        }
        in_.skip(end > in_.position() ? end - in_.position() : 0);
        return true;
    }

    Result readResult(const ResultKind& kind) {
        Result result{{.process = process_, .kernel = kind.name != nullptr ? kind.name : ""}};
        ProfiledLaunch& launch = result.launch;
        std::array<std::string, 3> names; // Mangled, the function's, and demangled.
        in_.eachField(in_.fixed32(), [&](const WireField& field) {
            if (!field.hasBytes) {
                return;
            }
            if (field.number == kind.metrics) {
                readMetric(field.value, result);
            } else if (field.number == kind.sections) {
                ncu::addLabels(in_.take(field.value), labels_);
            } else if (field.number == kind.rules) {
                ncu::addAdvice(in_.take(field.value), launch.remarks.advice);
            } else if (kind.name == nullptr && field.number >= 5 && field.number <= 7) {
                names[field.number - 5] = ncu::validText(in_.take(field.value));
            } else if (kind.name == nullptr && (field.number == 10 || field.number == 11)) {
                (field.number == 10 ? launch.grid : launch.block) = ncu::shape(in_.take(field.value));
            }
        });
        for (const auto& name : names) {
            launch.kernel = name.empty() ? launch.kernel : name;
        }
        return result;
    }

    /// Its instances, one for each instruction or unit, are passed over.
    void readMetric(std::uint64_t length, Result& result) {
        std::uint64_t name = 0;
        ncu::MetricValue value;
        in_.eachField(length, [&](const WireField& field) {
            if (field.number == 1 && !field.hasBytes) {
                name = field.value;
            } else if (field.number == 2 && field.hasBytes) {
                value = ncu::metricValue(in_.take(field.value));
            }
        });
        if (const auto* number = std::get_if<double>(&value); number != nullptr && std::isfinite(*number)) {
            result.numbers.emplace_back(name, *number);
        } else if (value.index() != 0) {
            result.texts.emplace_back(name, number != nullptr ? fmt::to_string(*number)
                                                              : std::get<std::string>(value));
        }
        if (++metrics_ > 2 * maxCountersPerFile) {
            throw wire::Damaged();
        }
    }

    /// Only at the end: a result may use names that a later block brings. In a file that is cut off before
    /// that, those metrics are lost.
    void nameMetrics() {
        std::vector<Metric> kinds;
        kinds.reserve(names_.size());
        for (const auto& name : names_) {
            const auto label = labels_.find(name);
            kinds.push_back(
                {name, ncu::unitOf(name), 0, {}, label != labels_.end() ? label->second : SharedText()});
        }
        for (auto& stored : results_) {
            auto [launch, numbers, texts] = std::move(stored);
            launch.counters.reserve(numbers.size() + 2);
            for (const auto& [name, value] : numbers) {
                if (name < kinds.size()) {
                    launch.counters.emplace_back(kinds[name]).value = value;
                }
            }
            for (const auto& [name, text] : texts) {
                if (name < kinds.size()) {
                    launch.remarks.texts.push_back({names_[name], text});
                }
            }
            if (!profile_.add(std::move(launch))) {
                return;
            }
        }
    }

    WireStream in_;
    Reading& reading_;
    NcuProfile profile_;
    std::vector<SharedText> names_; ///< Of the metrics. Each block adds to them.
    std::unordered_map<std::string, SharedText> labels_;
    std::string process_;
    std::vector<Result> results_;
    std::size_t metrics_ = 0;
};

bool readReport(std::unique_ptr<ByteSource> bytes, Reading& reading) {
    return ReportReader(*bytes, reading).read();
}

} // namespace

const Format ncuReportFormat{
    "ncu-report", "reports of Nsight Compute",
    "Nsight Compute's .ncu-rep and .ncu-repz: each launch with its counters and advice",
    BinaryFormat{[](std::string_view first) { return first.starts_with(magic); }, readReport}};

} // namespace ks
