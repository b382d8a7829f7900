#include "models/formats/board_reader.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/formats/board_mapping.h"
#include "models/formats/harness_time.h"
#include "models/formats/ranking_reply.h"
#include "models/formats/registry.h"

#include <set>

namespace ks {
namespace {

constexpr std::string_view boundsTable = "kernelscope_bounds";
constexpr std::string_view entriesTable = "kernelscope_entries";

std::string_view tableOf(const JsonValue& value) {
    const JsonValue* table = value.find("table");
    return table != nullptr && value.find("row") != nullptr ? table->text : "";
}

bool isPayload(const JsonValue& data) {
    const auto hasList = [&](const char* key) {
        const JsonValue* list = data.find(key);
        return list != nullptr && list->type == JsonType::Array;
    };
    return hasList("submissions") || hasList("kernels") || hasList("rankings") ||
           (data.find("gpu_types") != nullptr && data.find("axes") != nullptr);
}

std::optional<Instant> decodeTime(const Field& field) {
    const auto text = field.optionalText();
    auto instant = text ? parseHarnessTime(*text) : std::nullopt;
    if (text && !instant) {
        field.fail(excerpt(*text) + " must be a time such as 2026-08-14T05:38:44");
    }
    return instant;
}

/// Its limits are those of the manifests, which may be made much later.
BoardEntry decodeEntry(const Field& row) {
    const auto finishedAt = decodeTime(row.nullable("finished_at"));
    BoardEntry entry{.id = row.required("id").integer(notNegative).value_or(0),
                     .kernelId = row.required("kernel_id").integer(notNegative).value_or(0),
                     .problem = row.required("kernel_name").text(rules::upTo(200)),
                     .username = row.required("username").text(rules::upTo(200)),
                     .status = row.required("status").text(rules::upTo(100)),
                     .correct = row.nullable("is_correct").boolean().value_or(false),
                     .disqualified = row.nullable("is_disqualified").boolean().value_or(false),
                     .reason = row.nullable("disqualification_reason").optionalText(),
                     .latencyMs = row.nullable("latency_ms").number({.minimum = 0, .maximum = 1e9}),
                     .solScore = row.nullable("sol_score").number(),
                     .speedup = row.nullable("avg_speedup").number(),
                     .fasterCases = row.nullable("fast_1_count").number(),
                     .totalCases = row.nullable("fast_1_total").number(),
                     .gpu = row.nullable("gpu_type").optionalText(rules::upTo(90)),
                     .stack = row.nullable("evaluation_stack_version").optionalText(rules::upTo(100)),
                     .worker = row.nullable("worker_id").optionalText(rules::upTo(200)),
                     .observedAt = finishedAt};
    // Of two words on one entry the later counts, and a failure must not seem as old as its submission.
    if (!finishedAt && !entry.failed()) {
        entry.observedAt = decodeTime(row.nullable("submitted_at"));
    }
    return entry;
}

std::string bundleRow(std::string_view table, const JsonObject& row) {
    return JsonObject().add("table", table).add("row", row).text() + '\n';
}

} // namespace

bool BoardReader::canRead(const JsonValue& value) {
    const JsonValue* data = value.find("data");
    return isPayload(data != nullptr ? *data : value) || tableOf(value) == boundsTable ||
           tableOf(value) == entriesTable || tableOf(value) == rankingsTable;
}

void BoardReader::read(const RecordAt& record) {
    const auto table = tableOf(record.value);
    const std::string_view wrapper = table.empty() ? "data" : "row";
    JsonValue* inner = record.value.find(wrapper);
    const RecordAt data = inner != nullptr ? record.child(*inner, wrapper) : record;
    if (table == boundsTable) {
        readBounds(data);
    } else if (table == entriesTable) {
        readEntry(data);
    } else if (table == rankingsTable) {
        readRanking(data, decodeRankingRow);
    } else if (data.value.find("rankings") != nullptr) {
        readRanking(data, decodeRanking);
    } else if (data.value.find("axes") != nullptr) {
        readProblem(data);
    } else if (data.value.find("submissions") != nullptr) {
        readEntries(data);
    } else {
        readCounts(data);
    }
}

bool BoardReader::finish() {
    if (!board_.empty()) {
        sink_.addLeaderboard(std::exchange(board_, {}));
    }
    return true;
}

void BoardReader::readProblem(const RecordAt& data) {
    Findings findings;
    auto mapped = mapProblem(Field(&data.value, findings));
    if (log_.accept(data, findings) && mapped) {
        sink_.addManifest(mapped->definition.operation, Origin::File);
        sink_.addManifest(mapped->definition.suite, Origin::File);
        sink_.addCatalog({.operations = {mapped->listing}});
        board_.problems.push_back(std::move(mapped->problem));
        board_.definitions.push_back(std::move(mapped->text));
    }
}

void BoardReader::readEntries(const RecordAt& data) {
    const RecordAt list = data.child(*data.value.find("submissions"), "submissions");
    std::set<std::string> problems;
    for (auto& item : list.value.children()) {
        if (auto problem = readEntry(list.child(item, std::to_string(&item - list.value.firstChild)))) {
            problems.insert(std::move(*problem));
        }
    }
    // The total of a reply on several problems says nothing about any one of them.
    Findings ignored;
    const auto total = Field(&data.value, ignored).nullable("total").integer(notNegative);
    if (total && problems.size() == 1) {
        board_.totals.push_back({*problems.begin(), *total, Instant::at(currentTime())});
    }
}

void BoardReader::readRanking(const RecordAt& data, OfficialRanking (*decode)(const Field&)) {
    Findings findings;
    auto ranking = decode(Field(&data.value, findings));
    if (log_.accept(data, findings)) {
        board_.rankings.push_back(std::move(ranking));
    }
}

void BoardReader::readCounts(const RecordAt& data) {
    Findings findings;
    const std::size_t before = board_.counts.size();
    for (const auto& kernel : Field(&data.value, findings).required("kernels").items()) {
        const auto name = kernel.nullable("name").optionalText(rules::upTo(200));
        const auto id = kernel.nullable("id").integer(notNegative);
        const auto count = kernel.nullable("submission_count").integer(notNegative);
        if (name && id && count) {
            board_.counts.push_back({*name, *id, *count, Instant::at(currentTime())});
        }
    }
    log_.tolerate(data, findings);
    if (board_.counts.size() == before) {
        log_.warn(
            data.lineOf(data.value),
            "this reply only names the leaderboard's problems, so it adds nothing. Import the replies of "
            "/kernels/{id} and /submissions?kernel_id={id}, or refresh a problem");
    }
}

std::optional<std::string> BoardReader::readEntry(const RecordAt& record) {
    Findings findings;
    auto entry = decodeEntry(Field(&record.value, findings));
    if (!log_.accept(record, findings)) {
        return std::nullopt;
    }
    return board_.entries.emplace_back(std::move(entry)).problem;
}

void BoardReader::readBounds(const RecordAt& row) {
    Findings findings;
    const Field field(&row.value, findings);
    BoardProblem problem{.suite = field.required("suite").digest().value_or(Digest()),
                         .kernelId = field.required("kernelId").integer(notNegative).value_or(0),
                         .name = field.required("name").text(rules::upTo(200))};
    for (const auto& gpu : field.required("gpuTypes").items()) {
        problem.gpuTypes.push_back(printable(gpu.text()));
    }
    for (const auto& [key, times] :
         {std::pair{"baselinesNs", &problem.baselinesNs}, {"boundsNs", &problem.boundsNs}}) {
        for (const auto& time : field.required(key).items()) {
            times->push_back(time.number(notNegative).value_or(0));
        }
    }
    if (log_.accept(row, findings)) {
        board_.problems.push_back(std::move(problem));
    }
}

std::string bundleRowOf(const BoardProblem& problem) {
    return bundleRow(boundsTable, JsonObject()
                                      .add("suite", problem.suite)
                                      .add("kernelId", problem.kernelId)
                                      .add("name", problem.name)
                                      .add("gpuTypes", problem.gpuTypes)
                                      .add("baselinesNs", problem.baselinesNs)
                                      .add("boundsNs", problem.boundsNs));
}

std::string bundleRowOf(const OfficialRanking& ranking) {
    return bundleRow(rankingsTable, rankingRowOf(ranking));
}

std::string bundleRowOf(const BoardEntry& entry) {
    return bundleRow(entriesTable, JsonObject()
                                       .add("id", entry.id)
                                       .add("kernel_id", entry.kernelId)
                                       .add("kernel_name", entry.problem)
                                       .add("username", entry.username)
                                       .add("status", entry.status)
                                       .add("is_correct", entry.correct)
                                       .add("is_disqualified", entry.disqualified)
                                       .add("disqualification_reason", entry.reason)
                                       .add("latency_ms", entry.latencyMs)
                                       .add("sol_score", entry.solScore)
                                       .add("avg_speedup", entry.speedup)
                                       .add("fast_1_count", entry.fasterCases)
                                       .add("fast_1_total", entry.totalCases)
                                       .add("gpu_type", entry.gpu)
                                       .add("evaluation_stack_version", entry.stack)
                                       .add("worker_id", entry.worker)
                                       .add("finished_at", entry.observedAt));
}

const Format leaderboardFormat{"leaderboard", "leaderboard replies",
                               "The SOL-ExecBench leaderboard's problems, submissions and rankings",
                               DocumentFormat{BoardReader::canRead, readerOf<BoardReader>}};

} // namespace ks
