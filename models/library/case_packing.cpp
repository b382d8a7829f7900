#include "models/library/case_packing.h"

#include "models/library/schema.h"

#include <protozero/pbf_builder.hpp>
#include <protozero/pbf_message.hpp>

#include <cmath>
#include <map>

namespace ks {
namespace {

using enum protozero::pbf_wire_type;
using protozero::tag_and_type;

// Field numbers and the values of enumerations are in libraries: add more, but never change one. Each field
// follows the one that it belongs to.

enum class TimeTag : protozero::pbf_tag_type {
    Outcome = 1,
    Time = 2,
    Samples = 3,
    Noise = 4,
    Uuid = 5,
    Throughput = 6,
    Unit = 7,
};

enum class Tag : protozero::pbf_tag_type {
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
Enum enumUpTo(std::uint32_t number, Enum last) {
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
        out_.add_uint32(Tag::Status, static_cast<std::uint32_t>(item.status));
        addText(Tag::Uuid, item.uuid);
        addNumber(Tag::Median, item.medianNs);
        for (const double sample : item.samplesNs) {
            out_.add_double(Tag::Sample, sample);
        }
        for (std::size_t next = 0; const auto& metric : item.metrics) {
            next = addMetric(metric, next) + 1;
        }
        if (!item.log.empty()) {
            out_.add_string(Tag::Log, item.log);
        }
        if (item.outputNotFinite) {
            out_.add_bool(Tag::NotFinite, true);
        }
        if (item.checking != Checking::Checked) {
            out_.add_uint32(Tag::Checking, static_cast<std::uint32_t>(item.checking));
        }
        addText(Tag::Throttling, item.throttling);
        if (item.untimed) {
            out_.add_bool(Tag::Untimed, true);
        }
        addSummary(*item.summary);
        addRemarks(*item.remarks);
    }

private:
    void addText(Tag tag, const std::optional<std::string>& text) {
        if (text) {
            out_.add_string(tag, *text);
        }
    }

    void addNumber(Tag tag, std::optional<double> number) {
        if (number) {
            out_.add_double(tag, *number);
        }
    }

    /// Returns its number. Cases mostly list the same metrics in the same order, so that is `likely`.
    std::size_t addMetric(const Metric& metric, std::size_t likely) {
        const auto number = likely < known_.size() && kindOf(*known_[likely]) == kindOf(metric)
                                ? likely
                                : numbers_.try_emplace(kindOf(metric), known_.size()).first->second;
        if (number < known_.size()) {
            out_.add_uint64(Tag::KnownMetric, number);
        } else {
            known_.push_back(&metric);
            out_.add_string(Tag::NewMetric, metric.name.string());
            out_.add_string(Tag::MetricUnit, metric.unit.string());
            if (metric.better) {
                out_.add_uint32(Tag::MetricBetter, static_cast<std::uint32_t>(*metric.better));
            }
            if (!metric.label.empty()) {
                out_.add_string(Tag::MetricLabel, metric.label.string());
            }
        }
        out_.add_double(Tag::MetricValue, metric.value);
        return number;
    }

    void addRemarks(const LaunchRemarks& remarks) {
        for (const auto& [name, text] : remarks.texts) {
            out_.add_string(Tag::TextName, name);
            out_.add_string(Tag::TextValue, text);
        }
        for (const auto& advice : remarks.advice) {
            out_.add_string(Tag::AdviceRule, advice.rule);
            out_.add_string(Tag::AdviceText, advice.text);
            out_.add_uint32(Tag::AdviceKind, static_cast<std::uint32_t>(advice.kind));
            addNumber(Tag::AdviceGain, advice.gainPercent);
            out_.add_bool(Tag::AdviceIsLocal, advice.gainIsLocal);
        }
    }

    void addSummary(const TimeSummary& summary) {
        addNumber(Tag::Mean, summary.meanNs);
        addNumber(Tag::Deviation, summary.deviationNs);
        if (summary.count) {
            out_.add_int64(Tag::Count, *summary.count);
        }
        for (const auto& one : summary.quantiles) {
            out_.add_double(Tag::QuantileShare, one.share);
            out_.add_double(Tag::QuantileTime, one.ns);
        }
    }

    protozero::pbf_builder<Tag> out_;
    std::vector<const Metric*> known_;
    std::map<MetricKind, std::size_t> numbers_;
};

class CaseUnpacker {
public:
    explicit CaseUnpacker(std::string_view bytes) : in_(bytes.data(), bytes.size()) {}

    std::vector<TrialCase> all() {
        while (in_.next()) {
            if (in_.tag_and_type() == tag_and_type(Tag::Status, varint)) {
                cases_.push_back({.status = enumUpTo(in_.get_uint32(), Status::Revoked)});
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
        switch (in_.tag_and_type()) {
        case tag_and_type(Tag::Uuid, length_delimited):
            item.uuid = in_.get_string();
            return true;
        case tag_and_type(Tag::Median, fixed64):
            item.medianNs = in_.get_double();
            return true;
        case tag_and_type(Tag::Sample, fixed64):
            item.samplesNs.push_back(in_.get_double());
            return true;
        case tag_and_type(Tag::Log, length_delimited):
            item.log = in_.get_string();
            return true;
        case tag_and_type(Tag::NotFinite, varint):
            item.outputNotFinite = in_.get_uint32() != 0;
            return true;
        case tag_and_type(Tag::Untimed, varint):
            item.untimed = in_.get_uint32() != 0;
            return true;
        case tag_and_type(Tag::Checking, varint):
            item.checking = enumUpTo(in_.get_uint32(), Checking::Skipped);
            return true;
        case tag_and_type(Tag::Throttling, length_delimited):
            item.throttling = in_.get_string();
            return true;
        default:
            return false;
        }
    }

    bool readMetric(std::vector<Metric>& metrics) {
        switch (in_.tag_and_type()) {
        case tag_and_type(Tag::NewMetric, length_delimited):
            current_ = known_.size();
            known_.push_back({in_.get_string()});
            return true;
        case tag_and_type(Tag::MetricUnit, length_delimited):
            lastOf(known_).unit = in_.get_string();
            return true;
        case tag_and_type(Tag::MetricLabel, length_delimited):
            lastOf(known_).label = in_.get_string();
            return true;
        case tag_and_type(Tag::MetricBetter, varint):
            lastOf(known_).better = enumUpTo(in_.get_uint32(), Better::Higher);
            return true;
        case tag_and_type(Tag::KnownMetric, varint):
            current_ = in_.get_uint64();
            return true;
        case tag_and_type(Tag::MetricValue, fixed64):
            if (current_ >= known_.size()) {
                return false;
            }
            metrics.emplace_back(known_[current_]).value = in_.get_double();
            return true;
        default:
            return false;
        }
    }

    bool readSummary(TimeSummary& summary) {
        switch (in_.tag_and_type()) {
        case tag_and_type(Tag::Mean, fixed64):
            summary.meanNs = in_.get_double();
            return true;
        case tag_and_type(Tag::Deviation, fixed64):
            summary.deviationNs = in_.get_double();
            return true;
        case tag_and_type(Tag::Count, varint):
            summary.count = in_.get_int64();
            return true;
        case tag_and_type(Tag::QuantileShare, fixed64):
            summary.quantiles.push_back({in_.get_double()});
            return true;
        case tag_and_type(Tag::QuantileTime, fixed64):
            lastOf(summary.quantiles).ns = in_.get_double();
            return true;
        default:
            return false;
        }
    }

    bool readRemark(LaunchRemarks& remarks) {
        switch (in_.tag_and_type()) {
        case tag_and_type(Tag::TextName, length_delimited):
            remarks.texts.push_back({in_.get_string()});
            return true;
        case tag_and_type(Tag::TextValue, length_delimited):
            lastOf(remarks.texts).text = in_.get_string();
            return true;
        case tag_and_type(Tag::AdviceRule, length_delimited):
            remarks.advice.push_back({in_.get_string()});
            return true;
        case tag_and_type(Tag::AdviceText, length_delimited):
            lastOf(remarks.advice).text = in_.get_string();
            return true;
        case tag_and_type(Tag::AdviceKind, varint):
            lastOf(remarks.advice).kind = enumUpTo(in_.get_uint32(), Advice::Kind::Error);
            return true;
        case tag_and_type(Tag::AdviceGain, fixed64):
            lastOf(remarks.advice).gainPercent = in_.get_double();
            return true;
        case tag_and_type(Tag::AdviceIsLocal, varint):
            lastOf(remarks.advice).gainIsLocal = in_.get_uint32() != 0;
            return true;
        default:
            return false;
        }
    }

    protozero::pbf_message<Tag> in_;
    std::vector<TrialCase> cases_;
    std::vector<TimeSummary> summaries_;
    std::vector<LaunchRemarks> remarks_;
    std::vector<Metric> known_;
    std::size_t current_ = 0; ///< The metric whose value comes next.
};

} // namespace

std::string packTimes(const ListedTrial& trial) {
    std::string bytes;
    protozero::pbf_builder<TimeTag> out(bytes);
    if (!trial.throughputUnit.isNull()) {
        out.add_string(TimeTag::Unit, trial.throughputUnit.string());
    }
    for (const auto& item : trial.cases) {
        out.add_uint32(TimeTag::Outcome, static_cast<std::uint32_t>(item.outcome));
        out.add_double(TimeTag::Time, item.timeNs);
        if (item.uuidHash != 0) {
            out.add_fixed32(TimeTag::Uuid, item.uuidHash);
        }
        if (item.throughput > 0) {
            out.add_float(TimeTag::Throughput, item.throughput);
        }
        if (item.samples > 0) {
            out.add_uint32(TimeTag::Samples, item.samples);
            out.add_float(TimeTag::Noise, item.noise);
        }
    }
    return bytes;
}

void unpackTimes(std::string_view bytes, ListedTrial& trial) {
    constexpr std::size_t leastBytesPerCase = 11;
    auto& cases = trial.cases;
    cases.reserve(bytes.size() / leastBytesPerCase);
    try {
        for (protozero::pbf_message<TimeTag> in(bytes.data(), bytes.size()); in.next();) {
            if (in.tag_and_type() == tag_and_type(TimeTag::Outcome, varint)) {
                cases.push_back({.outcome = enumUpTo(in.get_uint32(), CaseOutcome::Unchecked)});
            } else if (in.tag_and_type() == tag_and_type(TimeTag::Time, fixed64)) {
                lastOf(cases).timeNs = in.get_double();
            } else if (in.tag_and_type() == tag_and_type(TimeTag::Uuid, fixed32)) {
                lastOf(cases).uuidHash = in.get_fixed32();
            } else if (in.tag_and_type() == tag_and_type(TimeTag::Throughput, fixed32)) {
                lastOf(cases).throughput = in.get_float();
            } else if (in.tag_and_type() == tag_and_type(TimeTag::Unit, length_delimited)) {
                trial.throughputUnit = in.get_string();
            } else if (in.tag_and_type() == tag_and_type(TimeTag::Samples, varint)) {
                lastOf(cases).samples = static_cast<std::uint16_t>(in.get_uint32());
            } else if (in.tag_and_type() == tag_and_type(TimeTag::Noise, fixed32)) {
                lastOf(cases).noise = in.get_float();
                if (!std::isfinite(lastOf(cases).noise)) {
                    throwUnreadable();
                }
            } else {
                throwUnreadable();
            }
        }
    } catch (const protozero::exception&) {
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
    } catch (const protozero::exception&) {
        throwUnreadable();
    }
}

} // namespace ks
