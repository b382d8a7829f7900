#include "models/library/case_packing.h"

#include "models/library/schema.h"

#include <protozero/pbf_builder.hpp>
#include <protozero/pbf_message.hpp>

#include <cmath>

namespace ks {
namespace {

using enum protozero::pbf_wire_type;
using protozero::tag_and_type;

// Field numbers and the values of enumerations are in libraries: add more, but never change one. Each field
// follows the one that it belongs to.

enum class TimeTag : protozero::pbf_tag_type { Outcome = 1, Time = 2, Samples = 3, Noise = 4, Uuid = 5 };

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
        for (std::size_t i = 0; i < item.metrics.size(); ++i) {
            addMetric(item.metrics[i], i);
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
        addSummary(*item.summary);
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

    /// Cases mostly list the same metrics in the same order, so the search starts at its place.
    void addMetric(const Metric& metric, std::size_t place) {
        std::optional<std::size_t> number;
        for (std::size_t step = 0; step < known_.size() && !number; ++step) {
            const auto at = (place + step) % known_.size();
            const Metric& other = *known_[at];
            number = other.name == metric.name && other.unit == metric.unit && other.better == metric.better
                         ? std::optional(at)
                         : std::nullopt;
        }
        if (number) {
            out_.add_uint64(Tag::KnownMetric, *number);
        } else {
            known_.push_back(&metric);
            out_.add_string(Tag::NewMetric, metric.name.string());
            out_.add_string(Tag::MetricUnit, metric.unit.string());
            if (metric.better) {
                out_.add_uint32(Tag::MetricBetter, static_cast<std::uint32_t>(*metric.better));
            }
        }
        out_.add_double(Tag::MetricValue, metric.value);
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
};

class CaseUnpacker {
public:
    explicit CaseUnpacker(std::string_view bytes) : in_(bytes.data(), bytes.size()) {}

    std::vector<TrialCase> all() {
        while (in_.next()) {
            if (in_.tag_and_type() == tag_and_type(Tag::Status, varint)) {
                cases_.push_back({.status = enumUpTo(in_.get_uint32(), Status::Revoked)});
                summaries_.emplace_back();
            } else if (!readCase(lastOf(cases_)) && !readMetric(lastOf(cases_).metrics) &&
                       !readSummary(lastOf(summaries_))) {
                throwUnreadable();
            }
        }
        for (std::size_t i = 0; i < cases_.size(); ++i) {
            cases_[i].summary = Shared<TimeSummary>::unlessBlank(summaries_[i]);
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

    protozero::pbf_message<Tag> in_;
    std::vector<TrialCase> cases_;
    std::vector<TimeSummary> summaries_;
    std::vector<Metric> known_;
    std::size_t current_ = 0; ///< The metric whose value comes next.
};

} // namespace

std::string packTimes(std::span<const ListedCase> cases) {
    std::string bytes;
    protozero::pbf_builder<TimeTag> out(bytes);
    for (const auto& item : cases) {
        out.add_uint32(TimeTag::Outcome, static_cast<std::uint32_t>(item.outcome));
        out.add_double(TimeTag::Time, item.timeNs);
        if (item.uuidHash != 0) {
            out.add_fixed32(TimeTag::Uuid, item.uuidHash);
        }
        if (item.samples > 0) {
            out.add_uint32(TimeTag::Samples, item.samples);
            out.add_float(TimeTag::Noise, item.noise);
        }
    }
    return bytes;
}

std::vector<ListedCase> unpackTimes(std::string_view bytes) {
    constexpr std::size_t leastBytesPerCase = 11;
    std::vector<ListedCase> cases;
    cases.reserve(bytes.size() / leastBytesPerCase);
    try {
        for (protozero::pbf_message<TimeTag> in(bytes.data(), bytes.size()); in.next();) {
            if (in.tag_and_type() == tag_and_type(TimeTag::Outcome, varint)) {
                cases.push_back({.outcome = enumUpTo(in.get_uint32(), CaseOutcome::Unchecked)});
            } else if (in.tag_and_type() == tag_and_type(TimeTag::Time, fixed64)) {
                lastOf(cases).timeNs = in.get_double();
            } else if (in.tag_and_type() == tag_and_type(TimeTag::Uuid, fixed32)) {
                lastOf(cases).uuidHash = in.get_fixed32();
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
    return cases;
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
