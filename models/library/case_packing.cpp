#include "models/library/case_packing.h"

#include "models/base/wire.h"
#include "models/library/schema.h"

#include <cmath>
#include <map>

namespace ks {
namespace {

// Field numbers and the values of enumerations are in libraries: add more, but never change one. Each field
// follows the one that it belongs to.

enum class TimeTag : std::uint32_t {
    Outcome = 1,
    Time = 2,
    Samples = 3,
    Noise = 4,
    Uuid = 5,
    Throughput = 6,
    Unit = 7,
};

enum class Tag : std::uint32_t {
    Status = 1, ///< Starts a case.
    Uuid = 2,
    Median = 3,
    Sample = 4,
    NewMetric = 5, ///< Its name. A trial spells out each metric once,
    MetricUnit = 6,
    MetricBetter = 7,
    KnownMetric = 8, ///< and later cases give its number.
    MetricValue = 9,
    Log = 10,
    NotFinite = 11,
    Checking = 12,
    Throttling = 13,
    Mean = 14,
    Deviation = 15,
    Count = 16,
    QuantileShare = 17,
    QuantileTime = 18,
    MetricLabel = 19,
    Untimed = 20,
    TextName = 21,
    TextValue = 22,
    AdviceRule = 23,
    AdviceText = 24,
    AdviceKind = 25,
    AdviceGain = 26,
    AdviceIsLocal = 27,
};

[[noreturn]] void throwUnreadable() {
    throwDamagedLibrary("a trial's cases are unreadable");
}

template <class Enum>
Enum enumUpTo(std::uint64_t number, Enum last) {
    if (number > static_cast<std::uint32_t>(last)) {
        throwUnreadable();
    }
    return static_cast<Enum>(number);
}

template <class T>
T& lastOf(std::vector<T>& items) {
    if (items.empty()) {
        throwUnreadable();
    }
    return items.back();
}

using MetricKind = std::tuple<std::string_view, std::string_view, std::string_view, std::optional<Better>>;

MetricKind kindOf(const Metric& metric) {
    return {metric.name, metric.unit, metric.label, metric.better};
}

class CasePacker {
public:
    explicit CasePacker(std::string& bytes) : out_(bytes) {}

    void add(const TrialCase& item) {
        out_.integer(Tag::Status, static_cast<std::uint32_t>(item.status));
        addText(Tag::Uuid, item.uuid);
        addNumber(Tag::Median, item.medianNs);
        for (const double sample : item.samplesNs) {
            out_.real(Tag::Sample, sample);
        }
        for (std::size_t next = 0; const auto& metric : item.metrics) {
            next = addMetric(metric, next) + 1;
        }
        if (!item.log.empty()) {
            out_.text(Tag::Log, item.log);
        }
        if (item.outputNotFinite) {
            out_.integer(Tag::NotFinite, 1);
        }
        if (item.checking != Checking::Checked) {
            out_.integer(Tag::Checking, static_cast<std::uint32_t>(item.checking));
        }
        addText(Tag::Throttling, item.throttling);
        if (item.untimed) {
            out_.integer(Tag::Untimed, 1);
        }
        addSummary(*item.summary);
        addRemarks(*item.remarks);
    }

private:
    void addText(Tag tag, const std::optional<std::string>& text) {
        if (text) {
            out_.text(tag, *text);
        }
    }

    void addNumber(Tag tag, std::optional<double> number) {
        if (number) {
            out_.real(tag, *number);
        }
    }

    /// Returns its number. Cases mostly list the same metrics in the same order, so that is `likely`.
    std::size_t addMetric(const Metric& metric, std::size_t likely) {
        const auto number = likely < known_.size() && kindOf(*known_[likely]) == kindOf(metric)
                                ? likely
                                : numbers_.try_emplace(kindOf(metric), known_.size()).first->second;
        if (number < known_.size()) {
            out_.integer(Tag::KnownMetric, number);
        } else {
            known_.push_back(&metric);
            out_.text(Tag::NewMetric, metric.name.string());
            out_.text(Tag::MetricUnit, metric.unit.string());
            if (metric.better) {
                out_.integer(Tag::MetricBetter, static_cast<std::uint32_t>(*metric.better));
            }
            if (!metric.label.empty()) {
                out_.text(Tag::MetricLabel, metric.label.string());
            }
        }
        out_.real(Tag::MetricValue, metric.value);
        return number;
    }

    void addRemarks(const LaunchRemarks& remarks) {
        for (const auto& [name, text] : remarks.texts) {
            out_.text(Tag::TextName, name);
            out_.text(Tag::TextValue, text);
        }
        for (const auto& advice : remarks.advice) {
            out_.text(Tag::AdviceRule, advice.rule);
            out_.text(Tag::AdviceText, advice.text);
            out_.integer(Tag::AdviceKind, static_cast<std::uint32_t>(advice.kind));
            addNumber(Tag::AdviceGain, advice.gainPercent);
            out_.integer(Tag::AdviceIsLocal, advice.gainIsLocal ? 1 : 0);
        }
    }

    void addSummary(const TimeSummary& summary) {
        addNumber(Tag::Mean, summary.meanNs);
        addNumber(Tag::Deviation, summary.deviationNs);
        if (summary.count) {
            out_.integer(Tag::Count, static_cast<std::uint64_t>(*summary.count));
        }
        for (const auto& one : summary.quantiles) {
            out_.real(Tag::QuantileShare, one.share);
            out_.real(Tag::QuantileTime, one.ns);
        }
    }

    wire::Writer out_;
    std::vector<const Metric*> known_;
    std::map<MetricKind, std::size_t> numbers_;
};

class CaseUnpacker {
public:
    explicit CaseUnpacker(std::string_view bytes) : in_(bytes) {}

    std::vector<TrialCase> all() {
        while (in_.next()) {
            if (in_.key() == wire::keyOf(Tag::Status, wire::Type::Varint)) {
                cases_.push_back({.status = enumUpTo(in_.integer(), Status::Revoked)});
                summaries_.emplace_back();
                remarks_.emplace_back();
            } else if (!readCase(lastOf(cases_)) && !readMetric(lastOf(cases_).metrics) &&
                       !readSummary(lastOf(summaries_)) && !readRemark(lastOf(remarks_))) {
                throwUnreadable();
            }
        }
        for (std::size_t i = 0; i < cases_.size(); ++i) {
            cases_[i].summary = Shared<TimeSummary>::unlessBlank(summaries_[i]);
            cases_[i].remarks = Shared<LaunchRemarks>::unlessBlank(remarks_[i]);
        }
        return std::move(cases_);
    }

private:
    // Each of these returns false if the field is not one of its own.

    bool readCase(TrialCase& item) {
        switch (in_.key()) {
        case wire::keyOf(Tag::Uuid, wire::Type::Bytes):
            item.uuid = in_.text();
            return true;
        case wire::keyOf(Tag::Median, wire::Type::Fixed64):
            item.medianNs = in_.real();
            return true;
        case wire::keyOf(Tag::Sample, wire::Type::Fixed64):
            item.samplesNs.push_back(in_.real());
            return true;
        case wire::keyOf(Tag::Log, wire::Type::Bytes):
            item.log = in_.text();
            return true;
        case wire::keyOf(Tag::NotFinite, wire::Type::Varint):
            item.outputNotFinite = in_.integer() != 0;
            return true;
        case wire::keyOf(Tag::Untimed, wire::Type::Varint):
            item.untimed = in_.integer() != 0;
            return true;
        case wire::keyOf(Tag::Checking, wire::Type::Varint):
            item.checking = enumUpTo(in_.integer(), Checking::Skipped);
            return true;
        case wire::keyOf(Tag::Throttling, wire::Type::Bytes):
            item.throttling = in_.text();
            return true;
        default:
            return false;
        }
    }

    bool readMetric(std::vector<Metric>& metrics) {
        switch (in_.key()) {
        case wire::keyOf(Tag::NewMetric, wire::Type::Bytes):
            current_ = known_.size();
            known_.push_back({in_.text()});
            return true;
        case wire::keyOf(Tag::MetricUnit, wire::Type::Bytes):
            lastOf(known_).unit = in_.text();
            return true;
        case wire::keyOf(Tag::MetricLabel, wire::Type::Bytes):
            lastOf(known_).label = in_.text();
            return true;
        case wire::keyOf(Tag::MetricBetter, wire::Type::Varint):
            lastOf(known_).better = enumUpTo(in_.integer(), Better::Higher);
            return true;
        case wire::keyOf(Tag::KnownMetric, wire::Type::Varint):
            current_ = in_.integer();
            return true;
        case wire::keyOf(Tag::MetricValue, wire::Type::Fixed64):
            if (current_ >= known_.size()) {
                return false;
            }
            metrics.emplace_back(known_[current_]).value = in_.real();
            return true;
        default:
            return false;
        }
    }

    bool readSummary(TimeSummary& summary) {
        switch (in_.key()) {
        case wire::keyOf(Tag::Mean, wire::Type::Fixed64):
            summary.meanNs = in_.real();
            return true;
        case wire::keyOf(Tag::Deviation, wire::Type::Fixed64):
            summary.deviationNs = in_.real();
            return true;
        case wire::keyOf(Tag::Count, wire::Type::Varint):
            summary.count = static_cast<std::int64_t>(in_.integer());
            return true;
        case wire::keyOf(Tag::QuantileShare, wire::Type::Fixed64):
            summary.quantiles.push_back({in_.real()});
            return true;
        case wire::keyOf(Tag::QuantileTime, wire::Type::Fixed64):
            lastOf(summary.quantiles).ns = in_.real();
            return true;
        default:
            return false;
        }
    }

    bool readRemark(LaunchRemarks& remarks) {
        switch (in_.key()) {
        case wire::keyOf(Tag::TextName, wire::Type::Bytes):
            remarks.texts.push_back({in_.text()});
            return true;
        case wire::keyOf(Tag::TextValue, wire::Type::Bytes):
            lastOf(remarks.texts).text = in_.text();
            return true;
        case wire::keyOf(Tag::AdviceRule, wire::Type::Bytes):
            remarks.advice.push_back({in_.text()});
            return true;
        case wire::keyOf(Tag::AdviceText, wire::Type::Bytes):
            lastOf(remarks.advice).text = in_.text();
            return true;
        case wire::keyOf(Tag::AdviceKind, wire::Type::Varint):
            lastOf(remarks.advice).kind = enumUpTo(in_.integer(), Advice::Kind::Error);
            return true;
        case wire::keyOf(Tag::AdviceGain, wire::Type::Fixed64):
            lastOf(remarks.advice).gainPercent = in_.real();
            return true;
        case wire::keyOf(Tag::AdviceIsLocal, wire::Type::Varint):
            lastOf(remarks.advice).gainIsLocal = in_.integer() != 0;
            return true;
        default:
            return false;
        }
    }

    wire::Reader in_;
    std::vector<TrialCase> cases_;
    std::vector<TimeSummary> summaries_;
    std::vector<LaunchRemarks> remarks_;
    std::vector<Metric> known_;
    std::size_t current_ = 0; ///< The metric whose value comes next.
};

} // namespace

std::string packTimes(const ListedTrial& trial) {
    std::string bytes;
    wire::Writer out(bytes);
    if (!trial.throughputUnit.isNull()) {
        out.text(TimeTag::Unit, trial.throughputUnit.string());
    }
    for (const auto& item : trial.cases) {
        out.integer(TimeTag::Outcome, static_cast<std::uint32_t>(item.outcome));
        out.real(TimeTag::Time, item.timeNs);
        if (item.uuidHash != 0) {
            out.fixed32(TimeTag::Uuid, item.uuidHash);
        }
        if (item.throughput > 0) {
            out.real32(TimeTag::Throughput, item.throughput);
        }
        if (item.samples > 0) {
            out.integer(TimeTag::Samples, item.samples);
            out.real32(TimeTag::Noise, item.noise);
        }
    }
    return bytes;
}

void unpackTimes(std::string_view bytes, ListedTrial& trial) {
    constexpr std::size_t leastBytesPerCase = 11;
    auto& cases = trial.cases;
    cases.reserve(bytes.size() / leastBytesPerCase);
    try {
        for (wire::Reader in(bytes); in.next();) {
            if (in.key() == wire::keyOf(TimeTag::Outcome, wire::Type::Varint)) {
                cases.push_back({.outcome = enumUpTo(in.integer(), CaseOutcome::Unchecked)});
            } else if (in.key() == wire::keyOf(TimeTag::Time, wire::Type::Fixed64)) {
                lastOf(cases).timeNs = in.real();
            } else if (in.key() == wire::keyOf(TimeTag::Uuid, wire::Type::Fixed32)) {
                lastOf(cases).uuidHash = static_cast<std::uint32_t>(in.integer());
            } else if (in.key() == wire::keyOf(TimeTag::Throughput, wire::Type::Fixed32)) {
                lastOf(cases).throughput = in.real32();
            } else if (in.key() == wire::keyOf(TimeTag::Unit, wire::Type::Bytes)) {
                trial.throughputUnit = in.text();
            } else if (in.key() == wire::keyOf(TimeTag::Samples, wire::Type::Varint)) {
                lastOf(cases).samples = static_cast<std::uint16_t>(in.integer());
            } else if (in.key() == wire::keyOf(TimeTag::Noise, wire::Type::Fixed32)) {
                lastOf(cases).noise = in.real32();
                if (!std::isfinite(lastOf(cases).noise)) {
                    throwUnreadable();
                }
            } else {
                throwUnreadable();
            }
        }
    } catch (const wire::Damaged&) {
        throwUnreadable();
    }
    cases.shrink_to_fit();
}

std::string packCases(std::span<const TrialCase> cases) {
    std::string bytes;
    CasePacker packer(bytes);
    for (const auto& item : cases) {
        packer.add(item);
    }
    return bytes;
}

std::vector<TrialCase> unpackCases(std::string_view bytes, const PackedParameters& parameters) {
    try {
        auto cases = CaseUnpacker(bytes).all();
        auto stated = parameters.unpacked();
        if (cases.empty() || stated.size() != cases.size()) {
            throwUnreadable();
        }
        for (std::size_t i = 0; i < cases.size(); ++i) {
            cases[i].parameters = std::move(stated[i]);
        }
        return cases;
    } catch (const wire::Damaged&) {
        throwUnreadable();
    }
}

} // namespace ks
