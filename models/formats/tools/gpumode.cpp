// GPU MODE's two forms of one run: what eval.py prints, and the bot's reply that is made of it.
#include "models/formats/registry.h"
#include "models/formats/tools/tool_trials.h"

#include <algorithm>

namespace ks {
namespace {

/// `k: 7168; m: [80, 176]; seed: 1111`. Empty for any other text.
Parameters specIn(std::string_view text) {
    Parameters spec;
    for (const auto part : split(trimmed(text), ";")) {
        const auto colon = part.find(':');
        const auto name = trimmed(part.substr(0, colon));
        if (colon == npos || !isAxisName(name) || trimmed(part.substr(colon + 1)).empty()) {
            return {};
        }
        spec.push_back({std::string(name), typedValue(part.substr(colon + 1))});
    }
    return spec;
}

TrialHead gpuModeHead(const Reading& reading) {
    return headOf(reading, tools::gpuMode, unknownOperation, "GPU MODE's eval.py");
}

void addExtremes(TimeSummary& summary, std::optional<double> bestNs, std::optional<double> worstNs) {
    if (bestNs > 0.0 && worstNs > 0.0) {
        summary.quantiles = {{0, *bestNs}, {1, *worstNs}};
    }
}

class EvalReader {
public:
    explicit EvalReader(Reading& reading) : reading_(reading), trials_(reading) {}

    bool read(TextLines& lines) {
        while (const auto line = lines.next()) {
            take({asSeen(line->text), line->number});
        }
        endRun(false);
        if (trials_.empty() && sawTests_ && reading_.log.refused() == 0 && !reading_.input.discovered) {
            reading_.log.refuse(
                std::nullopt, "these tests passed, but nothing was timed. Run eval.py in the mode benchmark");
        }
        return trials_.finish();
    }

private:
    struct Entry {
        std::int64_t line = 0;
        std::map<std::string, std::string> fields;
    };
    /// Whether it is a benchmark, and its number.
    using Key = std::pair<bool, std::int64_t>;

    void take(const Line& line) {
        const auto text = lowered(trimmed(line.text));
        if (const auto at = text.find("benchmark-count:"); at != npos) {
            endRun(false);
            announced_ = {parseInteger(trimmed(text.substr(at + 16))).value_or(0), line.number};
        } else if (text == "check: pass" || text == "check: fail") {
            endRun(text == "check: fail");
        } else if (!takeField(line, "benchmark.")) {
            sawTests_ = takeField(line, "test.") || sawTests_;
        }
    }

    /// The kernel's own prints may stand before it on the line.
    bool takeField(const Line& line, std::string_view kind) {
        const auto at = findAnyCase(line.text, kind);
        const auto rest = at != npos ? line.text.substr(at + kind.size()) : "";
        const auto dot = rest.find('.');
        const auto colon = rest.find(':');
        const auto number = parseInteger(rest.substr(0, dot));
        if (!number || colon == npos || colon < dot) {
            return false;
        }
        const Key key{kind == "benchmark.", *number};
        const auto name = lowered(rest.substr(dot + 1, colon - dot - 1));
        if (name == "spec" && entries_.contains(key) && entries_[key].fields.contains(name)) {
            endRun(false);
        }
        entries_.try_emplace(key, Entry{line.number}).first->second.fields[name] =
            trimmed(rest.substr(colon + 1));
        return true;
    }

    std::optional<TrialCase> caseOf(const Key& key, Entry& entry) {
        const auto time = [&](const char* name) { return timeIn(parseNumber(entry.fields[name]), 1); };
        TrialCase item{.parameters = specIn(entry.fields["spec"])};
        if (lowered(entry.fields["status"]) == "fail") {
            item.status = Status::IncorrectNumerical;
            item.log = replaced(entry.fields["error"], "\\n", "\n");
            return item;
        }
        if (!key.first || entry.fields.contains("report")) {
            return std::nullopt;
        }
        if (item.parameters.empty() || !time("mean")) {
            reading_.log.refuse(entry.line,
                                fmt::format("benchmark {} has no {}: the run died, or its output is cut off",
                                            key.second, item.parameters.empty() ? "spec" : "mean"));
            return std::nullopt;
        }
        TimeSummary summary{time("mean"), time("std"), {}, parseInteger(entry.fields["runs"])};
        addExtremes(summary, time("best"), time("worst"));
        item.summary = summary;
        return item;
    }

    void endRun(bool checkFailed) {
        std::vector<TrialCase> cases;
        const auto refusedBefore = reading_.log.refused();
        std::int64_t benchmarks = 0;
        for (auto& [key, entry] : std::exchange(entries_, {})) {
            benchmarks += key.first ? 1 : 0;
            if (auto item = caseOf(key, entry)) {
                cases.push_back(std::move(*item));
            }
        }
        const bool anyFailed =
            std::ranges::any_of(cases, [](const TrialCase& one) { return one.status != Status::Passed; });
        if (const auto [count, line] = std::exchange(announced_, {});
            benchmarks < count && !anyFailed && reading_.log.refused() == refusedBefore) {
            reading_.log.refuse(
                line, fmt::format("only {} of these {} follow: the run died, or its output is cut off",
                                  benchmarks, counted(count, "benchmark")));
        }
        for (auto& item : cases) {
            if (checkFailed && !anyFailed) {
                item.status = Status::IncompleteEvidence;
                item.log = "The run ended with check: fail, and doesn't say which case failed.";
            }
            trials_.add(gpuModeHead(reading_), std::move(item));
        }
        trials_.endRun();
    }

    Reading& reading_;
    ToolTrials trials_;
    std::map<Key, Entry> entries_;
    std::pair<std::int64_t, std::int64_t> announced_; ///< How many benchmarks, and on which line.
    bool sawTests_ = false;
};

/// The times on a line, in ns. One without a unit has the next one's: `21.4 ± 0.02 µs`. Empty if the last has
/// none.
std::vector<double> timesOn(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    std::vector<double> times;
    std::size_t scaled = 0;
    for (auto at = text.find_first_of(digits); at != npos; at = text.find_first_of(digits)) {
        text.remove_prefix(at);
        const auto number = text.substr(0, text.find_first_not_of("0123456789.,e-"));
        text = trimmedStart(text.substr(number.size()));
        times.push_back(parseNumber(replaced(number, ",", ".")).value_or(0));
        const auto end = text.find('s');
        if (const auto factor = end <= 2 ? nsPer(text.substr(0, end + 1)) : std::nullopt) {
            for (; scaled < times.size(); ++scaled) {
                times[scaled] = *timeIn(times[scaled], *factor);
            }
        }
    }
    return scaled == times.size() ? times : std::vector<double>();
}

/// Discord copies each symbol as its name.
std::size_t findSymbol(std::string_view text, std::string_view symbol, std::string_view name) {
    return std::min(text.find(symbol), text.find(name));
}

/// Where the mean starts. The watch is lost in a file that was not saved as Unicode, but the ± is not.
std::size_t startOfMean(std::string_view text) {
    const auto watch = findSymbol(text, "⏱", ":stopwatch:");
    const auto digit = text.find_first_not_of("? ");
    return watch == npos && digit != npos && isDigit(text[digit]) && contains(text, " ± ") ? 0 : watch;
}

/// Without what quotes it: replies are kept in comments, block quotes and the frames of a terminal.
std::string_view bare(std::string_view text) {
    for (auto before = npos; std::exchange(before, text.size()) != text.size();) {
        for (const std::string_view mark : {"#", "/", ">", "*", "`", "│", "|", "\""}) {
            text = trimmed(text.substr(text.starts_with(mark) ? mark.size() : 0));
            text.remove_suffix(text.ends_with(mark) ? mark.size() : 0);
        }
    }
    // Harnesses of people's own print eval.py's line of a case above the bot's lines of times.
    const auto spec = text.starts_with("benchmark.") ? text.find(".spec:") : npos;
    return spec != npos ? trimmed(text.substr(spec + 6)) : text;
}

class ReplyReader {
public:
    explicit ReplyReader(Reading& reading)
        : reading_(reading), trials_(reading), head_(gpuModeHead(reading)) {}

    bool read(TextLines& lines) {
        while (const auto line = lines.next()) {
            const auto seen = asSeen(line->text);
            if (const auto text = bare(seen); !text.empty() && !isFence(line->text)) {
                take(text, line->number);
            }
        }
        dropSpec();
        keepCase();
        return trials_.finish();
    }

private:
    void take(std::string_view text, std::int64_t line) {
        const auto mean = startOfMean(text);
        const auto best = findSymbol(text, "⚡", ":zap:");
        const auto cross = findSymbol(text, "❌", ":x:");
        if (mean != npos) {
            if (auto spec = specIn(text.substr(0, mean)); !spec.empty()) {
                spec_ = {std::move(spec), line};
            }
            takeMean(text.substr(mean, best > mean ? best - mean : npos), line);
        }
        if (best != npos || (mean == npos && text.starts_with('?') && timesOn(text).size() == 2)) {
            if (const auto times = timesOn(text.substr(best != npos ? best : 0));
                case_ && times.size() == 2) {
                TimeSummary summary = case_->summary;
                addExtremes(summary, times[0], times[1]);
                case_->summary = summary;
            }
        } else if (mean == npos && (cross != 0 || !takeFailure(text.substr(3)))) {
            takeOther(text, line);
        }
    }

    void takeMean(std::string_view text, std::int64_t line) {
        keepCase();
        const auto times = timesOn(text);
        auto spec = std::exchange(spec_, {}).first;
        if (spec.empty() || times.empty()) {
            reading_.log.refuse(line,
                                excerpt(text) + (spec.empty() ? " has no line of its case above it"
                                                              : " is no time with a unit. Is it cut off?"));
            return;
        }
        case_ = {.parameters = std::move(spec), .summary = TimeSummary{times[0]}};
        case_->set(quantities::standardError, times.size() > 1 ? std::optional(times[1]) : std::nullopt);
    }

    bool takeFailure(std::string_view text) {
        auto spec = specIn(text.substr(0, text.find(" failed testing")));
        if (spec.empty()) {
            return false;
        }
        dropSpec();
        keepCase();
        case_ = {.parameters = std::move(spec), .status = Status::IncorrectNumerical};
        return true;
    }

    void takeOther(std::string_view text, std::int64_t line) {
        auto spec = specIn(text);
        if (text.starts_with("GPU:")) {
            endRun();
            head_.gpu = bare(text.substr(4));
        } else if (spec.size() > 1 || (spec.size() == 1 && spec.front().wholeNumber())) {
            dropSpec();
            spec_ = {std::move(spec), line};
        } else if (case_ && case_->status != Status::Passed && !text.ends_with(':')) {
            case_->log.append(case_->log.empty() ? "" : "\n").append(text);
        } else if (!text.starts_with("✅") && std::ranges::any_of(text, [](char c) {
                       return isDigit(c) || isLowerLetter(static_cast<char>(c | 0x20));
                   })) {
            dropSpec();
            endRun();
            text.remove_suffix(text.ends_with(':') ? 1 : 0);
            // The bot's own heading tells no reply from another.
            const bool isName = countCodePoints(text) <= 80 && text != "Benchmarks";
            head_.solution = isName ? std::string(text) : gpuModeHead(reading_).solution;
        }
    }

    /// A lone `version: 2` was a title.
    void dropSpec() {
        if (const auto [spec, line] = std::exchange(spec_, {}); spec.size() > 1) {
            reading_.log.refuse(line, "no time follows this case. Is the reply cut off?");
        } else if (!spec.empty()) {
            endRun();
            head_.solution = describeParameters(spec);
        }
    }

    void keepCase() {
        if (auto item = std::exchange(case_, std::nullopt)) {
            trials_.add(head_, std::move(*item));
        }
    }

    void endRun() {
        keepCase();
        trials_.endRun();
    }

    Reading& reading_;
    ToolTrials trials_;
    TrialHead head_;
    std::pair<Parameters, std::int64_t> spec_; ///< With its line, until its time comes.
    std::optional<TrialCase> case_;            ///< Until the next, as lines may follow its time.
};

bool isReply(std::string_view head) {
    if (!isPlainText(head)) {
        return false;
    }
    bool afterSpec = false;
    for (const auto line : split(head, "\n")) {
        const auto seen = asSeen(line);
        const auto text = bare(seen);
        const auto mean = startOfMean(text);
        if ((mean != npos && (afterSpec || !specIn(text.substr(0, mean)).empty())) ||
            (findSymbol(text, "❌", ":x:") == 0 && contains(text, "; ") &&
             contains(text, " failed testing"))) {
            return true;
        }
        afterSpec = text.empty() ? afterSpec : !specIn(text).empty();
    }
    return false;
}

bool isEval(std::string_view head) {
    const auto has = [&](const char* key) { return findAnyCase(head, key) != npos; };
    return isPlainText(head) && (has("benchmark.0.spec:") || has("test.0.spec:")) &&
           (has("benchmark.0.mean:") || !isReply(head));
}

template <class Reader>
bool readWith(TextLines& lines, Reading& reading) {
    return Reader(reading).read(lines);
}

} // namespace

const Format gpuModeEvalFormat{"gpumode-eval", "outputs of GPU MODE's eval.py",
                               "What GPU MODE's eval.py prints, among a kernel's own prints",
                               TextFormat{isEval, readWith<EvalReader>}};
const Format gpuModeReplyFormat{"gpumode-reply", "replies of GPU MODE's bot",
                                "The benchmarks in a reply of GPU MODE's bot, or several under titles",
                                TextFormat{isReply, readWith<ReplyReader>}};

} // namespace ks
