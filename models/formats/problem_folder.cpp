// A problem of sol-execbench: definition.json, with its cases in the workload.jsonl beside it.
#include "models/formats/problem_folder.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/formats/board_mapping.h"
#include "models/formats/registry.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view definitionFile = "definition.json";
constexpr std::string_view workloadFile = "workload.jsonl";
constexpr TextRule definedAxisName{200, isAxisName, "letters, digits and _"};

bool hasObject(const JsonValue& value, std::string_view key) {
    const JsonValue* member = value.find(key);
    return member != nullptr && member->type == JsonType::Object;
}

bool isDefinition(const JsonValue& value) {
    return hasObject(value, "axes") && hasObject(value, "inputs") && hasObject(value, "outputs");
}

bool isWorkload(const JsonValue& value) {
    return value.find("uuid") != nullptr && hasObject(value, "axes") && value.find("outputs") == nullptr;
}

void addTensors(std::vector<Tensor>& tensors, const Field& arguments, bool areOutputs) {
    for (const auto& argument : membersInOrder(arguments)) {
        Tensor tensor{lowered(argument.key()), areOutputs, dtypeOfTorch(argument.required("dtype").text())};
        for (const auto& size : argument.nullable("shape").items()) {
            tensor.shape.push_back(size.value()->type == JsonType::String
                                       ? lowered(size.text(rules::upTo(200)))
                                       : std::to_string(size.integer(notNegative).value_or(0)));
        }
        if (!tensor.shape.empty()) {
            tensors.push_back(std::move(tensor));
        }
    }
}

ProblemDefinition decodeDefinition(const Field& root) {
    const Field name = root.required("name");
    ProblemOutline outline{.name = printable(trimmed(name.text(rules::upTo(200)))),
                           .model = root.nullable("hf_id").optionalText(rules::upTo(200))};
    if (name && outline.name.empty()) {
        name.fail("must not be empty");
    }
    for (const auto& axis : root.required("axes").members(definedAxisName)) {
        const auto type = axis.required("type").choice({"var", "const", "expr"});
        if (type == "const") {
            outline.constants.push_back({lowered(axis.key()), axis.required("value").integer().value_or(0)});
        } else if (type == "expr") {
            outline.derived.push_back(
                {lowered(axis.key()),
                 printable(lowered(axis.required("expression").text(rules::upTo(1000))))});
        }
    }
    std::vector<Tensor> tensors;
    addTensors(tensors, root.required("inputs"), false);
    addTensors(tensors, root.required("outputs"), true);
    outline.tensors = TensorList::of(tensors);
    const auto stated = [&](const char* key) {
        auto text = root.nullable(key).optionalText();
        return text == "" ? std::nullopt : text;
    };
    return {std::move(outline), stated("description"), stated("reference"), verbatimJson(*root.value())};
}

Axes decodeCase(const Field& root) {
    Axes axes;
    for (const auto& axis : root.required("axes").members(definedAxisName)) {
        axes.push_back({lowered(axis.key()), axis.integer(notNegative).value_or(0)});
    }
    std::ranges::sort(axes, {}, &AxisValue::name);
    if (std::ranges::adjacent_find(axes, {}, &AxisValue::name) != axes.end()) {
        root.fail("two of its axes differ only in letter case");
    }
    return axes;
}

class ProblemReader : public DocumentReader {
public:
    explicit ProblemReader(Reading& reading) : reading_(reading) {}

    void read(const RecordAt& record) override {
        Findings findings;
        const Field root(&record.value, findings);
        if (isDefinition(record.value)) {
            if (auto definition = decodeDefinition(root); reading_.log.accept(record, findings)) {
                definitions_.push_back(std::move(definition));
            }
        } else if (auto axes = decodeCase(root); reading_.log.accept(record, findings)) {
            cases_.push_back(std::move(axes));
            workloadLines_ += verbatimJson(record.value) + '\n';
        }
    }

    bool finish() override {
        // Not its location, as it may be a link into a cache where the other file doesn't lie beside it.
        const auto* path = std::get_if<fs::path>(&reading_.input.content);
        std::error_code unknown;
        const auto file = (path != nullptr ? fs::absolute(*path, unknown) : fs::path(reading_.input.name))
                              .lexically_normal();
        // NVIDIA's script puts each problem's folder in that of its level.
        const auto level = levelCalled(file.parent_path().parent_path().filename().string());
        for (auto& definition : definitions_) {
            definition.outline.level = level;
        }
        // Any other definition, such as one of FlashInfer-Bench's, stands alone in its folder.
        const bool isHalf =
            definitions_.size() == 1
                ? !cases_.empty() || lowered(file.filename().string()).starts_with("definition")
                : definitions_.empty() && !cases_.empty();
        if (!isHalf) {
            reading_.sink.addLeaderboard({.definitions = definitions_});
            return true;
        }
        ProblemHalves own;
        ProblemHalves& halves = reading_.halves != nullptr ? *reading_.halves : own;
        auto& [definition, cases, workloadLines] = halves.byFolder[file.parent_path().string()];
        definition = definitions_.empty() ? definition : definitions_.front();
        cases = cases_.empty() ? cases : CaseList::of(cases_);
        workloadLines = cases_.empty() ? workloadLines : workloadLines_;
        if (reading_.halves == nullptr && definition.has_value() != cases.has_value()) {
            return readOtherHalf(file.parent_path() / (definition ? workloadFile : definitionFile), halves);
        }
        if (definition) {
            definition->outline.cases = cases;
            definition->workloadLines = workloadLines;
            reading_.sink.addLeaderboard({.definitions = {*definition}});
        }
        return true;
    }

private:
    /// Which adds the whole problem to the sink.
    bool readOtherHalf(const fs::path& path, ProblemHalves& halves) {
        std::error_code absent;
        const bool exists =
            std::holds_alternative<fs::path>(reading_.input.content) && fs::is_regular_file(path, absent);
        if (definitions_.empty() && reading_.input.discovered) {
            return exists; // The definition's turn reads both.
        }
        if (!definitions_.empty()) {
            reading_.sink.addLeaderboard({.definitions = definitions_});
        }
        if (!exists) {
            const auto lack = fmt::format("there is no {} beside it", path.filename().string());
            definitions_.empty()
                ? reading_.log.refuse(
                      std::nullopt,
                      lack + ", so these are cases of no known problem. Import the problem's folder")
                : reading_.log.warn(std::nullopt, lack + ", so the problem is kept without its cases");
            return true;
        }
        const auto other = Input::file(path);
        const std::array formats{&problemFormat};
        ProblemLog log(other.name, reading_.log.unknownFields());
        Reading inner{.input = other,
                      .sink = reading_.sink,
                      .log = log,
                      .stop = reading_.stop,
                      .formats = formats,
                      .halves = &halves};
        try {
            if (!readBytes(openBytes(other, {reading_.stop}), inner)) {
                log.refuse(std::nullopt, "it holds nothing of a problem. Get the problem's folder again");
            }
        } catch (const UnreadableInput& error) {
            log.refuse(error.line, error.what());
        }
        reading_.log.absorb(log);
        return true;
    }

    Reading& reading_;
    std::vector<ProblemDefinition> definitions_;
    std::vector<Axes> cases_;
    std::string workloadLines_;
};

bool namesADefinition(std::string_view head) {
    return contains(head, "\"axes\"") && contains(head, "\"inputs\"") && contains(head, "\"const\"");
}

} // namespace

const Format problemFormat{
    "problem", "problem folders",
    "A problem of SOL-ExecBench or FlashInfer-Bench: definition.json, and any workload.jsonl beside it",
    DocumentFormat{[](const JsonValue& value) { return isDefinition(value) || isWorkload(value); },
                   readerOf<ProblemReader>, namesADefinition}};

} // namespace ks
