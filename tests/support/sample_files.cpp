#include "tests/support/sample_files.h"

#include "models/base/text.h"
#include "models/formats/note_file.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/gemm_fixtures.h"

namespace ks::test {
namespace {

std::map<std::string, std::string> makeFiles() {
    const Entry entry{.author = "Équipe Fourmi", .score = 0.75, .source = "sol-execbench"};
    const auto page = entry.page(1);
    const auto board = problemReply().dump(1) + '\n' + entriesReply({{1, entry.author}});
    const auto traces = tracesOf(entry.author);
    const Json reply{{"run", {{"id", entry.id()}}}, {"cohort", {{"rank", 4}}}, {"manifest", entry.bundle()}};
    const Json submission{
        {"projects", Json::array({exportRows({entry})[1]["row"]["manifest"]})},
        {"operations", Json::array({operation()})},
        {"workloads", Json::array({workload(operation())})},
        {"implementations", Json::array({{{"projectSlug", "ants"}, {"manifest", entry.implementation()}}})},
        {"runs", Json::array({entry.bundle()})}};
    auto definition = toyDefinition();
    definition["description"] = entry.author;
    definition["reference"] = "def run(x, eps): return x";
    const auto written = Instant::parse("2026-04-01T08:00:00Z").value();
    Note note{.id = std::string(32, 'a'),
              .run = entry.digest(),
              .text = entry.author,
              .measuredNs = 1500,
              .link = "https://example.invalid/log",
              .createdAt = written,
              .updatedAt = written};
    note.versions = {note.versionMark()};
    return {{"export", exportOf({entry})},
            {"page", page},
            {"html", "<html><body><p>" + replaced(replaced(page, "\n\n{", "<pre>{"), "\n\n", "</pre><p>") +
                         "</body></html>"},
            {"reply", reply.dump(1)},
            {"bundle", entry.bundle().dump(2)},
            {"submission", submission.dump(2)},
            {"yaml", yamlOf(entry.bundle())},
            {"yaml with aliases", "apiVersion: kernelindex.dev/v1alpha1\nkind: SoftwareProject\n"
                                  "metadata: {name: toy, title: &a Équipe}\nspec:\n  name: *a\n"},
            {"board", board},
            {"problem", definition.dump(2) + '\n' + toyWorkloads()},
            {"traces", traces},
            {"indented trace", Json::parse(split(traces, "\n").front()).dump(2)},
            {"board and traces", board + traces},
            {"notes", noteFileText({&note, 1})}};
}

} // namespace

std::string yamlOf(const Json& object, const std::string& indent) {
    std::string text;
    for (const auto& item : object.items()) {
        const bool nests = item.value().is_object() && !item.value().empty();
        text += indent + item.key() +
                (nests ? ":\n" + yamlOf(item.value(), indent + "  ") : ": " + item.value().dump() + "\n");
    }
    return text;
}

const std::map<std::string, std::string>& sampleFiles() {
    static const auto files = makeFiles();
    return files;
}

} // namespace ks::test
