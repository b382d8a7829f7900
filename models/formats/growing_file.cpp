#include "models/formats/growing_file.h"

#include "models/base/text.h"
#include "models/formats/solution_file.h"
#include "models/formats/trial_sink.h"

#include <algorithm>
#include <fstream>

namespace ks {
namespace {

namespace fs = std::filesystem;

std::string bytesOf(const fs::path& path, std::uintmax_t from, std::uintmax_t to) {
    std::string bytes(to - from, '\0');
    std::ifstream file(path, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(from)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

/// A file that a harness has written anew differs in these, as its traces have other times.
Digest endsOf(const fs::path& path, std::uintmax_t size) {
    const auto length = std::min<std::uintmax_t>(size, 16'384);
    return Digest::of(bytesOf(path, 0, length) + bytesOf(path, size - length, size));
}

/// Gives each line number its first byte, counting from line 1 at `offset`. Returns false unless lines are
/// ended by \n or \r\n and nothing is packed or wide, for else the reader numbered other lines.
bool locate(const fs::path& path, std::uintmax_t offset, std::map<std::int64_t, std::uintmax_t>& starts) {
    std::ifstream file(path, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(offset));
    std::string text;
    std::int64_t line = 1;
    for (auto& [wanted, start] : starts) {
        for (; line <= wanted && std::getline(file, text); ++line) {
            if (text.find('\0') != std::string::npos ||
                (!text.empty() && text.find('\r') < text.size() - 1)) {
                return false;
            }
            start = std::exchange(offset, offset + text.size() + 1);
        }
        if (line <= wanted || !trimmedStart(text).starts_with('{')) {
            return false;
        }
    }
    return true;
}

FileNews readAll(const Input& input, const std::stop_token& stop) {
    TrialSink sink;
    FileNews news{.report = readRecords(input, sink, Severity::Warning, {stop})};
    if (news.report.outcome == ReadOutcome::Read) {
        news.trials = std::move(sink.trials);
    }
    return news;
}

} // namespace

FileNews GrowingFile::read(const Input& file, const std::stop_token& stop) {
    if (auto news = readEnd(file, stop)) {
        return std::move(*news);
    }
    const auto& path = std::get<fs::path>(file.content);
    std::error_code gone;
    *this = GrowingFile();
    size_ = fs::file_size(path, gone);
    size_ = gone ? 0 : size_;
    ends_ = endsOf(path, size_);
    auto news = readAll(file, stop);
    news.bytesRead = size_;
    remember(path, news.trials);
    return news;
}

std::optional<FileNews> GrowingFile::readEnd(const Input& file, const std::stop_token& stop) {
    const auto& path = std::get<fs::path>(file.content);
    std::error_code gone;
    const auto size = fs::file_size(path, gone);
    // A file of the same size has been edited, anywhere. And a long addition is better streamed.
    if (places_.empty() || gone || size <= size_ || resume_ > size || size - resume_ > maxDocumentBytes ||
        endsOf(path, size_) != ends_) {
        return std::nullopt;
    }
    size_ = size;
    ends_ = endsOf(path, size);
    const auto end = bytesOf(path, resume_, size);
    auto news = readAll(Input::text(file.location(), end), stop);
    for (auto& problem : news.report.problems) {
        problem.file = file.name;
        problem.line = problem.line ? std::optional(*problem.line + resumeLine_ - 1) : std::nullopt;
    }

    std::unordered_set<Digest> touched;
    for (const auto& traced : news.trials) {
        if (!traced.lines) {
            return std::nullopt;
        }
        touched.insert(traced.lines->key);
    }
    const auto earlier = bytesToReadAgain(touched);
    std::string text;
    for (std::uintmax_t done = 0; const auto& [from, to] : earlier) {
        if (to > std::max(done, from)) {
            if (text.size() + to - std::max(done, from) > maxDocumentBytes) {
                return std::nullopt;
            }
            text += bytesOf(path, std::max(done, from), to);
            done = to;
        }
    }
    remember(path, news.trials);
    if (places_.empty()) {
        return std::nullopt;
    }
    news.bytesRead = text.size() + 2 * end.size();
    news.trials = readAll(Input::text(file.location(), text + end), stop).trials;
    std::erase_if(news.trials, [&](const TracedTrial& traced) {
        return !traced.lines || !touched.contains(traced.lines->key);
    });
    if (auto fault = addSolutionBeside(file, news.trials)) {
        news.report.problems.push_back({Severity::Warning, file.name, std::nullopt, std::move(*fault)});
    }
    return news;
}

std::map<std::uintmax_t, std::uintmax_t>
GrowingFile::bytesToReadAgain(const std::unordered_set<Digest>& keys) const {
    std::vector<Bytes> known;
    for (const auto& key : keys) {
        if (const auto found = places_.find(key); found != places_.end()) {
            known.push_back(found->second);
        }
    }
    std::map<std::uintmax_t, std::uintmax_t> ranges;
    for (const Bytes& bytes : known) {
        // Earlier reruns can't grow. But the lines of another key may hold some of theirs, and then all are
        // needed.
        const auto from = known.size() == 1 ? bytes.lastRerun : bytes.from;
        ranges[from] = std::max(ranges[from], std::min(bytes.to, resume_));
    }
    return ranges;
}

void GrowingFile::remember(const fs::path& path, std::span<const TracedTrial> trials) {
    std::map<std::int64_t, std::uintmax_t> starts;
    std::int64_t lastLine = 0;
    for (const auto& traced : trials) {
        if (!traced.lines) {
            places_.clear();
            return;
        }
        starts[traced.lines->first];
        starts[traced.lines->nextAfter.value_or(traced.lines->last)];
        lastLine = std::max(lastLine, traced.lines->last);
    }
    starts[lastLine];
    if (trials.empty() || !locate(path, resume_, starts)) {
        places_.clear();
        return;
    }
    std::unordered_map<Digest, std::int64_t> lastLines;
    for (const auto& traced : trials) {
        const TraceLines& lines = *traced.lines;
        // Two traces on one line can't be read apart.
        const auto to = lines.nextAfter > lines.last ? starts.at(*lines.nextAfter) : UINTMAX_MAX;
        const auto from = starts.at(lines.first);
        Bytes& bytes = places_.try_emplace(lines.key, Bytes{from, from}).first->second;
        auto& before = lastLines[lines.key];
        bytes.lastRerun = before > 0 && before < lines.first ? from : bytes.lastRerun;
        bytes.to = lines.last >= before ? to : bytes.to;
        before = std::max(before, lines.last);
    }
    resume_ = starts.at(lastLine);
    resumeLine_ += lastLine - 1;
}

} // namespace ks
