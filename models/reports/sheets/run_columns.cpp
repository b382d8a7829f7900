#include "models/reports/sheets/run_columns.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"

namespace ks {
namespace {

template <class Get>
std::function<FieldValue(std::size_t)> ofRun(const Sheet& sheet, Get get) {
    return [run = sheet.run, get](std::size_t item) {
        const Run* subject = run(item);
        return subject != nullptr ? fieldValue(get(*subject)) : FieldValue();
    };
}

} // namespace

AddColumns runColumn(std::string_view field, std::string heading, std::string name) {
    return [&found = runField(field), heading = std::move(heading), name = std::move(name)](Sheet& sheet) {
        sheet.columns.push_back({name.empty() ? std::string(found.name) : name,
                                 heading,
                                 found.type,
                                 {},
                                 ofRun(sheet, found.get)});
    };
}

AddColumns latencyColumn(std::string heading) {
    return [add = runColumn("latencyNs", std::move(heading))](Sheet& sheet) {
        add(sheet);
        sheet.columns.back().text = [run = sheet.run](std::size_t item) {
            return figureOf(run(item), RankBy::Latency);
        };
    };
}

void authorColumn(Sheet& sheet) {
    runColumn("author", "Author")(sheet);
    sheet.columns.back().text = [run = sheet.run](std::size_t item) {
        return distinctAuthorName(*run(item));
    };
}

void groupColumns(Sheet& sheet) {
    runColumn("group", "")(sheet);
    runColumn("operation", "")(sheet);
    // A suite's label would only take room from the title, but a case's axes tell it from its siblings.
    sheet.columns.push_back({"", "Operation", FieldType::Text, {}, ofRun(sheet, [](const Run& run) {
                                 const Group& group = *run.group;
                                 return joined(
                                     {group.title, group.workload != nullptr && !group.workload->isSuite
                                                       ? group.workloadLabel
                                                       : ""});
                             })});
    sheet.columns.push_back({"workload", "", FieldType::Text, {}, ofRun(sheet, [](const Run& run) {
                                 return run.group->workloadLabel;
                             })});
    sheet.columns.push_back({"", "Setup", FieldType::Text, {}, ofRun(sheet, [](const Run& run) {
                                 return replaced(run.group->setupLabel, "stack v", "v");
                             })});
    runColumn("gpu", "")(sheet);
    runColumn("stack", "")(sheet);
}

std::string figureOf(const Run* run, RankBy basis) {
    if (run == nullptr) {
        return std::string(missingValue);
    }
    return basis == RankBy::Score ? displayText(*run, runField("solScore")) : formatPrimary(*run);
}

std::optional<double> figureValue(const Run* run, RankBy basis) {
    return run == nullptr ? std::nullopt : basis == RankBy::Score ? run->record->solScore : run->latencyNs();
}

std::optional<std::string> authorOf(const Run* run) {
    return run != nullptr && run->author != nullptr ? std::optional(run->author->name) : std::nullopt;
}

} // namespace ks
