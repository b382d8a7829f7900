#pragma once

#include "models/base/text.h"
#include "models/formats/format.h"
#include "models/trials/tools.h"
#include "models/trials/trial.h"

#include <map>
#include <unordered_set>

// What the readers of other tools' files share.
namespace ks {

inline constexpr double nsPerMs = 1e6;

inline constexpr std::size_t maxCasesPerFile = 200'000;

/// Gathers a file's cases into trials, and gives them to its reading.
class ToolTrials {
public:
    explicit ToolTrials(Reading& reading) : reading_(reading) {}

    /// To the trial of this head's operation, GPU and `rival`: the kernel's name, in a file that sets several
    /// side by side. A case that this trial has already starts another, as it is of a rerun. Throws
    /// UnreadableInput beyond maxCasesPerFile.
    Trial& add(const TrialHead& head, TrialCase item, const std::string& rival = {});
    /// Any later case starts another trial.
    void endRun() { open_.clear(); }
    bool empty() const { return all_.empty(); }
    /// Returns whether there were any trials, or any refusals. The user may have named their GPU and
    /// operation before.
    bool finish(const std::optional<std::string>& gpu = {}, const std::optional<std::string>& operation = {});

private:
    struct Open {
        std::size_t place = 0;
        std::unordered_set<std::string> cases;
    };

    Reading& reading_;
    std::vector<TracedTrial> all_;
    std::map<std::array<std::string, 3>, Open> open_;
    std::size_t cases_ = 0;
};

/// The head of a tool's trial, whose solution is called after the file.
TrialHead headOf(const Reading& reading, std::string_view tool, std::string_view operation,
                 std::string_view timer);

/// A whole number even if it is written as `1024.000`, a real, a boolean, or else the text.
ParameterValue typedValue(std::string_view text);
/// 0 for what can't be a time, which makes its case a failed one. Empty without a number.
std::optional<double> timeIn(std::optional<double> value, double nsPerUnit);
/// Of `ms`, `usecond`, `Seconds` and the like.
std::optional<double> nsPer(std::string_view unit);
/// Unless it is not above zero.
void addThroughput(TrialCase& item, std::string_view name, std::optional<double> value,
                   std::string_view unit);

/// A line as it looks: without a terminal's colour codes, and with plain spaces for no-break ones.
std::string asSeen(std::string_view line);
/// Without regard to the case of ASCII letters. `part` must be in lower case.
std::size_t findAnyCase(std::string_view text, std::string_view part);
/// Whether a text could be a tool's lines: it is no JSON, and holds no records or traces among its lines.
bool isPlainText(std::string_view head);

// Tools differ by version, so a member that is missing or of another type reads as absent.
/// It may be written as a text.
std::optional<double> numberIn(const JsonValue* object, std::string_view key);
/// Refuses an object whose member is there, and is neither null nor a number. Returns whether it did.
bool refuseUnlessNumber(const RecordAt& record, const JsonValue& object, std::string_view key,
                        ProblemLog& log);
std::string textIn(const JsonValue* object, std::string_view key);
bool flagIn(const JsonValue* object, std::string_view key);
std::span<JsonValue> childrenOf(const JsonValue* object, std::string_view key);

/// Reads each document of a file as a run of its own.
template <void (*ReadOne)(const RecordAt&, Reading&, ToolTrials&)>
std::unique_ptr<DocumentReader> runByRun(Reading& reading) {
    struct Reader : DocumentReader {
        explicit Reader(Reading& opened) : file(opened), trials(opened) {}
        void read(const RecordAt& record) override {
            ReadOne(record, file, trials);
            trials.endRun();
        }
        bool finish() override { return trials.finish(); }
        Reading& file;
        ToolTrials trials;
    };
    return readerOf<Reader>(reading);
}

} // namespace ks
