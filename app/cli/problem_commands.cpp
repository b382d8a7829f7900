// The commands about problems, and about the hardware that limits them.
#include "app/cli/commands.h"
#include "app/cli/trial_commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/library/catalog_store.h"
#include "models/library/setting_store.h"
#include "models/library/trial_store.h"
#include "models/limits/formula_checks.h"
#include "models/reports/distance_text.h"
#include "models/reports/problem_text.h"
#include "models/reports/sheets/case_sheets.h"
#include "models/reports/sheets/problem_sheets.h"
#include "models/reports/sheets/shape_sheet.h"
#include "models/reports/sheets/trial_sheets.h"
#include "models/search/unentered_problems.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ks::cli {
namespace {

Exit listProblems(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto matches = opened ? invocation.select(*opened, invocation.operands) : opened.error();
    if (!matches) {
        return matches.error();
    }
    Limits limits(*opened->snapshot, opened->notebook);
    return invocation.print(problemsSheet(
        headroomOf(matches->groups, unenteredProblems(matches->query, *opened->snapshot), limits)));
}

Outcome<AssessorPtr> assessorOf(const Invocation& invocation, const Opened& opened) {
    const auto trials = opened.library.trials().list();
    if (!trials) {
        return invocation.report(trials.error());
    }
    return AssessorPtr(std::make_shared<const Assessor>(opened.snapshot, *trials));
}

void printLines(const Invocation& invocation, std::string_view text) {
    for (const auto& line : printableLines(text)) {
        invocation.out() << line << '\n';
    }
}

Exit showProblem(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto chosen = opened ? chosenProblem(invocation, *opened) : opened.error();
    const auto assessor = chosen ? assessorOf(invocation, *opened) : chosen.error();
    if (!assessor) {
        return assessor.error();
    }
    Limits limits(*opened->snapshot, opened->notebook);
    const auto facts = std::make_shared<const ProblemFacts>(factsOf(chosen->name, chosen->focus, limits));
    const auto definition = opened->library.catalog().definitionOf(chosen->name, facts->definition);
    if (!definition) {
        return invocation.report(definition.error());
    }
    // A file travels, and the reference is licensed for its importer alone.
    const bool isExport = invocation.option("--output").value_or("-") != "-";
    const auto reference = isExport ? std::nullopt : definition->reference;
    const std::array<std::pair<const char*, Sheet>, 4> sheets{
        {{"tensors", tensorsSheet(*facts)},
         {"cases", problemCasesSheet(facts)},
         {"groups", problemGroupsSheet(facts)},
         {"trials", trialsSheet(trialsOfProblem(chosen->name, **assessor), *assessor)}}};
    if (invocation.wantsJson()) {
        auto object =
            JsonObject()
                .add("operation", chosen->name)
                .add("description", definition->description)
                .add("reference", reference)
                .add("level", facts->headroom.level)
                .add("family", facts->headroom.family)
                .add("models", facts->models)
                .add("gpu", facts->gpu.empty() ? std::nullopt : std::optional(facts->gpu))
                .add("limitedBy", nameOf(facts->headroom.distance.bottleneck))
                .add("flopFormula", facts->model.formula() ? std::optional(facts->model.formula()->expression)
                                                           : std::nullopt);
        for (const auto& [name, sheet] : sheets) {
            object.addRaw(name, sheetText(sheet, SheetFormat::Json));
        }
        return invocation.print("", object.text());
    }
    for (const auto& text : {operationTitle(chosen->name), identityLine(*facts),
                             definition->description.value_or(""), leaderLine(*facts), limitLine(*facts)}) {
        if (!text.empty()) {
            printLines(invocation, text);
        }
    }
    for (auto [name, sheet] : sheets) {
        if (!sheet.items.empty()) {
            const auto note = std::exchange(sheet.note, {});
            invocation.out() << '\n';
            invocation.print(std::move(sheet));
            invocation.out() << (note.empty() ? "" : printable(note) + '\n');
        }
    }
    invocation.out() << '\n';
    printLines(invocation, definition->reference ? fmt::format("The reference. {}\n\n{}", referenceTerms,
                                                               reference.value_or(""))
                                                 : noReferenceText(*facts));
    return Exit::Done;
}

Exit findKernel(const Invocation& invocation) {
    const auto opened = invocation.open();
    if (!opened) {
        return opened.error();
    }
    const auto query = joined(
        {joined(invocation.operands, " "), std::string(invocation.has("--usable") ? usableSourceTerms : "")},
        " ");
    const auto found = findShape(query, opened->scope());
    if (!found) {
        const QueryError& error = found.error();
        return invocation.fail(
            fmt::format("in {}: {}", query.substr(error.begin, error.end - error.begin), error.message),
            Exit::Usage);
    }
    Limits limits(*opened->snapshot, opened->notebook);
    return invocation.print(shapeSheet(*found, limits));
}

Exit showLimits(const Invocation& invocation) {
    const auto named = assessNamed(invocation);
    if (!named) {
        return named.error();
    }
    if (!invocation.format) {
        invocation.print(nextCaseLine(*named->trials.front()), "");
        invocation.out() << '\n';
    }
    return invocation.print(caseDistancesSheet(named->trials.front()));
}

Exit changeFormulas(const Invocation& invocation) {
    auto opened = invocation.open();
    const auto assessor = opened ? assessorOf(invocation, *opened) : opened.error();
    if (!assessor) {
        return assessor.error();
    }
    // A problem may be known from the user's trials alone.
    const auto words = joined(invocation.operands, " ");
    const auto chosen = trialsOfProblem(words, **assessor).empty() ? chosenProblem(invocation, *opened)
                                                                   : ChosenProblem{words};
    if (!chosen) {
        return chosen.error();
    }
    Limits limits(*opened->snapshot, opened->notebook);
    const auto facts = factsOf(chosen->name, chosen->focus, limits);
    const auto before = invocation.has("--reset") ? TypedFormulas() : TypedFormulas::of(facts.model.own());
    const auto own = checkedFormulas({invocation.option("--bytes").value_or(before.bytes),
                                      invocation.option("--flops").value_or(before.flops),
                                      invocation.option("--precision").value_or(before.precision)},
                                     facts, **assessor);
    const auto done = !own                        ? own.error()
                      : *own == facts.model.own() ? Done()
                                                  : opened->library.settings().remember(*own);
    if (!done) {
        return invocation.report(done.error());
    }
    Notebook after = opened->notebook;
    after.formulas = {*own};
    Limits changed(*opened->snapshot, after);
    const auto now = factsOf(chosen->name, chosen->focus, changed);
    return invocation.print(
        joined({methodLine(now), now.headroom.distance.beatenBy ? explanationOf(now.headroom.distance) : ""},
               " "),
        JsonObject()
            .add("operation", chosen->name)
            .add("bytes", own->bytes)
            .add("flops", own->flops)
            .add("precision", own->precision ? std::optional(nameOf(*own->precision)) : std::nullopt)
            .add("beatenBy", now.headroom.distance.beatenBy)
            .text());
}

} // namespace

Outcome<ChosenProblem> chosenProblem(const Invocation& invocation, const Opened& opened) {
    const auto words = joined(invocation.operands, " ");
    const auto called = problemsCalled(*opened.snapshot, words);
    std::set<std::string> names(called.begin(), called.end());
    const Group* focus = nullptr;
    if (const auto matches = search(words, opened.scope()); names.empty() && matches && matches->filtered) {
        for (const Group* group : matches->groups) {
            names.insert(group->operation.value_or(""));
        }
        names.erase("");
        focus = mainGroupOf(matches->groups);
        std::ranges::copy(unenteredProblems(words, *opened.snapshot), std::inserter(names, names.end()));
    }
    if (names.size() == 1) {
        return ChosenProblem{*names.begin(), focus};
    }
    std::vector<std::string> some(names.begin(),
                                  std::next(names.begin(), std::min<std::ptrdiff_t>(std::ssize(names), 10)));
    return invocation.fail(
        names.empty() ? fmt::format("the library has no problem called {}. See kernelscope-cli problems",
                                    excerpt(words))
                      : fmt::format("{} fits {}. Give the whole name of one, such as {}", excerpt(words),
                                    counted(std::ssize(names), "problem"), joined(some, ", ")));
}

std::vector<Command> problemCommands() {
    const Operands problem{"NAME", "Its name, slug or alias, or a query that selects one problem", 1, -1,
                           true};
    return {
        {"problems",
         "List problems, those with the most room first",
         listProblems,
         queryOperands,
         Prints::List,
         {savedOption}},
        {"problem", "Show what a problem computes, its cases, and how far #1 is from the hardware",
         showProblem, problem, Prints::Document},
        {"find",
         "List the fastest known runs for a shape, or for the nearest measured ones",
         findKernel,
         {"QUERY", "Axes such as m=2300, with terms such as op:gemm_n4096_k4096 gpu:b200 dtype:fp16", 1, -1,
          true},
         Prints::List,
         {{"--usable", nullptr, "Only runs whose source is published under a permissive licence"}}},
        {"limits",
         "List a trial's cases against the hardware, those with the most to gain first",
         showLimits,
         {"ID", "As trials lists it", 1, 1},
         Prints::List,
         assessingOptions()},
        {"formula",
         "Show or give a problem's formulas of bytes and FLOPs; an empty one takes it back",
         changeFormulas,
         problem,
         Prints::Text,
         {{"--flops", "FORMULA", "Arithmetic on its axes, such as '2 * m * n * k'"},
          {"--bytes", "FORMULA", "Likewise, instead of each tensor once"},
          {"--precision", "NAME", "Whose peak applies: fp4, fp8, bf16, tf32, fp32 or fp64"},
          {"--reset", nullptr, "Take all three back"}}},
    };
}

} // namespace ks::cli
