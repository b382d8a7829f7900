#include "models/base/side_thread.h"
#include "models/formats/documents.h"
#include "models/formats/registry.h"
#include "models/formats/solution_file.h"
#include "models/formats/trial_gatherer.h"

namespace ks {
namespace {

bool isTrace(const JsonValue& value) {
    const auto has = [&](const char* key) { return value.find(key) != nullptr ? 1 : 0; };
    return has("definition") + has("workload") + has("evaluation") >= 2;
}

/// A trace that was never evaluated, as in FlashInfer-Bench's lists of workloads.
bool isBareWorkload(const JsonValue& value) {
    const JsonValue* evaluation = value.find("evaluation");
    return evaluation == nullptr || evaluation->type == JsonType::Null;
}

/// A second thread hashes and gathers the traces, while the next are parsed.
class TraceReader : public DocumentReader {
public:
    explicit TraceReader(Reading& reading) : reading_(reading) {}

    void read(const RecordAt& record) override {
        if (isBareWorkload(record.value)) {
            ++reading_.skipped;
            return;
        }
        sawEvaluation_ = true;
        Findings findings;
        auto trace = decodeTrace(Field(&record.value, findings));
        if (reading_.log.accept(record, findings) && trace) {
            if (!trace->observedAt && !std::exchange(sawUndated_, true)) {
                reading_.log.warn(record.lineOf(record.value),
                                  "this trace has no timestamp such as 2026-08-14T05:38:44, so it is kept "
                                  "without a date, and a rerun in this file counts as a repeat");
            }
            batch_.emplace_back(std::move(*trace),
                                record.pointer.empty() ? std::optional(record.line) : std::nullopt);
        }
        if (batch_.size() == batchSize) {
            gathering_.add(
                [this, batch = std::make_shared<Batch>(std::exchange(batch_, {}))] { gather(*batch); });
            batch_.reserve(batchSize);
        }
    }

    bool finish() override {
        gathering_.await();
        gather(batch_);
        auto trials = trials_.take();
        if (auto fault = addSolutionBeside(reading_.input, trials)) {
            reading_.log.warn(std::nullopt, std::move(*fault));
        }
        reading_.addTrials(std::move(trials));
        return sawEvaluation_;
    }

private:
    using Batch = std::vector<std::pair<Trace, std::optional<std::int64_t>>>;
    static constexpr std::size_t batchSize = 256;

    void gather(Batch& batch) {
        for (auto& [trace, line] : batch) {
            trials_.add(std::move(trace), line);
        }
    }

    Reading& reading_;
    Batch batch_;
    TrialGatherer trials_;
    bool sawEvaluation_ = false;
    bool sawUndated_ = false;
    SideThread gathering_;
};

} // namespace

const Format tracesFormat{"traces", "evaluated traces",
                          "The traces of sol-execbench and FlashInfer-Bench, which become trials",
                          DocumentFormat{isTrace, readerOf<TraceReader>, namesTraces}};

} // namespace ks
