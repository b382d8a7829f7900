// generate_catalog EXPORT COPIES SEED OUTPUT.zst
// Writes a valid export of the same shape as EXPORT, COPIES times as large. Each copy has operations of its
// own and other times, and so other workloads, implementations, runs, digests and keys. Sources, authors,
// protocols and environments are shared, as they are in a catalog that grows. Its figures are fictional.
#include "models/base/canonical_json.h"
#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "models/catalog/records/comparison_key.h"
#include "models/formats/run_bundle.h"
#include "models/formats/text_lines.h"

#include <fmt/format.h>
#include <zstd.h>

#include <cmath>
#include <deque>
#include <fstream>
#include <iostream>
#include <random>
#include <unordered_map>

namespace {

using namespace ks;

/// What one copy calls the digests and ids of the original.
class Copy {
public:
    Copy(std::int64_t number, std::int64_t seed)
        : number_(number), random_(static_cast<std::uint64_t>(seed * 100'003 + number)) {}

    void rewrite(std::string_view table, JsonValue& row) {
        texts_.clear();
        rename(row);
        JsonValue* manifest = row.find("manifest");
        if (table == "operations") {
            makeDistinct(row, *manifest);
            restate(row, "semanticDigest", *manifest);
        } else if (table == "workloads") {
            Findings findings;
            const auto workload =
                std::get<WorkloadSpec>(decodeManifest(Field(manifest, findings)).value().spec).summary;
            workloads_[workload.digest] = {.operation = workload.operation,
                                           .correctness = workload.correctness};
            restate(row, "workloadDigest", *manifest);
        } else if (table == "implementations") {
            restate(row, "implementationDigest", *manifest);
        } else if (table == "benchmark_runs") {
            rewriteRun(row, *manifest);
        }
    }

private:
    void set(JsonValue& value, std::string text) { value.text = texts_.emplace_back(std::move(text)); }

    void rename(JsonValue& value) {
        if (value.text.starts_with(digestScheme)) {
            const auto known = digests_.find(Digest::parse(value.text).value_or(Digest()));
            if (known != digests_.end()) {
                set(value, known->second.text());
            }
        } else if (value.text.size() == 36 && value.text[8] == '-' &&
                   (value.key == "id" || value.key.ends_with("Id")) && value.key != "sourceId" &&
                   value.key != "projectId") {
            set(value, fmt::format("{:04x}{}", number_, value.text.substr(4)));
        }
        for (auto& child : value.children()) {
            rename(child);
        }
    }

    void restate(JsonValue& row, std::string_view column, const Digest& digest) {
        JsonValue& stated = *row.find(column);
        digests_.emplace(Digest::parse(stated.text).value(), digest);
        set(stated, digest.text());
    }

    void restate(JsonValue& row, std::string_view column, const JsonValue& manifest) {
        restate(row, column, Digest::of(hashedBytes(manifest)));
    }

    void makeDistinct(JsonValue& row, JsonValue& manifest) {
        for (JsonValue* name : {row.find("name"), manifest.find("spec")->find("family")}) {
            set(*name, fmt::format("{}{}fictional{}", name->text, name->key == "name" ? "_" : "-", number_));
        }
    }

    void rewriteRun(JsonValue& row, JsonValue& bundle) {
        const double factor = 0.9 + static_cast<double>(random_() % 2001) / 10'000;
        JsonValue& spec = *bundle.find("run")->find("spec");
        if (JsonValue* timing = spec.find("timing")) {
            for (auto& time : timing->find("latencyNs")->children()) {
                time.number = std::round(time.number * factor);
            }
        } else if (JsonValue* measurements = spec.find("measurements")) {
            measurements->children().front().find("value")->number *= factor;
        }
        Findings findings;
        const auto decoded = decodeRunBundle(Field(&bundle, findings)).value();
        set(*row.find("runDigest"), decoded.run.digest.text());
        set(*row.find("comparisonKey"),
            comparisonKey(decoded.record(), workloads_.at(decoded.record().workload)).text());
    }

    std::int64_t number_;
    std::mt19937_64 random_;
    std::unordered_map<Digest, Digest> digests_;
    std::unordered_map<Digest, Workload> workloads_;
    std::deque<std::string> texts_; ///< Those of the current row.
};

void generate(const char* original, std::int64_t count, std::int64_t seed, const char* output) {
    std::vector<std::pair<std::string, std::vector<std::string>>> tables;
    const Input input = Input::file(original);
    const Monitor monitor;
    TextLines lines(input, monitor);
    JsonParser parser;
    while (const auto line = lines.next()) {
        const auto table = (*parser.parse(line->text))->find("table")->text;
        if (tables.empty() || tables.back().first != table) {
            tables.emplace_back(table, std::vector<std::string>());
        }
        tables.back().second.emplace_back(line->text);
    }

    std::vector<Copy> copies;
    copies.reserve(static_cast<std::size_t>(count));
    for (std::int64_t number = 0; number < count; ++number) {
        copies.emplace_back(number, seed);
    }
    std::ofstream file(output, std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    // Table by table, as in the original; each copy's part of a table is one zstd frame.
    for (const auto& [table, rows] : tables) {
        const bool shared = table == "sources" || table == "projects";
        for (auto& copy : std::span(copies).first(shared ? 1 : copies.size())) {
            std::string text;
            for (const auto& row : rows) {
                JsonValue& line = **parser.parse(row);
                if (!shared) {
                    copy.rewrite(table, *line.find("row"));
                }
                appendCanonical(text, line);
                text += '\n';
            }
            std::string packed(ZSTD_compressBound(text.size()), '\0');
            const auto size = ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1);
            file.write(packed.data(), static_cast<std::streamsize>(size));
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 5) {
            throw std::invalid_argument("usage: generate_catalog EXPORT COPIES SEED OUTPUT.zst");
        }
        generate(argv[1], std::stoll(argv[2]), std::stoll(argv[3]), argv[4]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
