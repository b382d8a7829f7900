#include "models/formats/read_records.h"

#include "models/formats/registry.h"

namespace ks {
namespace {

ReadReport refusal(ReadOutcome outcome, const Input& input, std::string message,
                   std::optional<std::int64_t> line = {}) {
    return {.outcome = outcome,
            .rejected = 1,
            .problems = {{Severity::Error, input.name, line, std::move(message)}}};
}

} // namespace

ReadReport readRecords(const Input& input, RecordSink& sink, Severity unknownFields, const Monitor& monitor) {
    return readRecords(input, sink, unknownFields, monitor, allFormats());
}

ReadReport readRecords(const Input& input, RecordSink& sink, Severity unknownFields, const Monitor& monitor,
                       std::span<const Format* const> formats) {
    const auto named = input.format ? findFormat(*input.format, formats) : nullptr;
    if (!named) {
        return refusal(ReadOutcome::Unreadable, input, named.error());
    }
    ProblemLog log(input.name, unknownFields);
    Reading reading{input, sink, log, monitor.stop, formats};
    try {
        if (readBytes(openBytes(input, monitor), reading)) {
            for (auto& question : reading.tables.questions) {
                question.input = input;
            }
            return {ReadOutcome::Read, log.refused(), reading.skipped, log.take(), std::move(reading.tables)};
        }
        if (input.discovered) {
            return {.outcome = ReadOutcome::OtherKind, .skipped = 1};
        }
        if (reading.knownAs) {
            return refusal(ReadOutcome::OtherKind, input, *reading.knownAs);
        }
        if (*named != nullptr) {
            return refusal(ReadOutcome::OtherKind, input,
                           fmt::format("it holds no {}. If no format is named, it is told from the content",
                                       (*named)->title));
        }
        return refusal(
            ReadOutcome::OtherKind, input,
            fmt::format("{}. Kernelscope reads catalog exports, run pages, traces, profiles and tables of "
                        "results: kernelscope-cli formats lists them all",
                        reading.isEmpty ? "it is empty" : "it holds no KernelIndex records and no results"));
    } catch (const UnreadableInput& error) {
        // A PyTorch trace is too large to be told by anything else.
        const bool tooLarge = reading.knownAs && error.line;
        return refusal(ReadOutcome::Unreadable, input, tooLarge ? *reading.knownAs : error.what(),
                       error.line);
    } catch (const std::bad_alloc&) {
        return refusal(ReadOutcome::Unreadable, input,
                       "there is not enough memory to read it. Split it, or write it as JSON Lines");
    } catch (const Cancelled&) {
        return {.outcome = ReadOutcome::Cancelled};
    }
}

} // namespace ks
