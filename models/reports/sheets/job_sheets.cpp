#include "models/reports/sheets/job_sheets.h"

#include "models/base/text.h"
#include "models/reports/display.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using namespace field_types;

std::string bytesText(std::int64_t bytes) {
    return bytes == 0 ? "none" : groupedDigits(bytes) + " B";
}

std::string occupancyText(const std::optional<double>& share) {
    return share ? fmt::format("{:.0f}%", 100 * *share) : std::string(missingValue);
}

std::vector<std::size_t> placesBelow(std::size_t count) {
    std::vector<std::size_t> places(count);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

/// A column for each of the sweep's names. `variantAt` may give none.
void addDefineColumns(SheetOf<std::size_t>& sheet, const SweepChoicePtr& choice, const auto& variantAt) {
    const auto& variants = choice->sweep().variants;
    for (std::size_t i = 0; !variants.empty() && i < variants.front().defines.size(); ++i) {
        const auto& name = variants.front().defines[i].name;
        const bool whole = std::ranges::all_of(variants, [i](const SweepVariant& one) {
            return parseInteger(one.defines.at(i).value).has_value();
        });
        const auto valueAt = [choice, variantAt, i](std::size_t row) {
            const std::optional<std::size_t> variant = variantAt(row);
            return variant ? std::optional(choice->sweep().variants[*variant].defines.at(i).value)
                           : std::nullopt;
        };
        // The prefix keeps a name apart from the sheet's own fields.
        sheet
            .add("define_" + name, name, whole ? Count : Text,
                 [valueAt, whole](std::size_t row) {
                     return whole ? fieldValue(parseInteger(valueAt(row).value_or("")))
                                  : fieldValue(valueAt(row));
                 })
            .shownAs([valueAt](std::size_t row) { return valueAt(row).value_or(std::string(missingValue)); });
    }
}

std::string tally(const SweepChoice& choice) {
    const auto& variants = choice.sweep().variants;
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < outcomeNames.size(); ++i) {
        const auto outcome = static_cast<JobOutcome>(i);
        if (const auto count = std::ranges::count(variants, outcome, &SweepVariant::outcome); count > 0) {
            parts.push_back(
                fmt::format("{} {}", count,
                            outcome == JobOutcome::CompileError ? "didn't compile" : outcomeText(outcome)));
        }
    }
    const auto waiting =
        std::ranges::count_if(variants, [](const SweepVariant& one) { return !one.outcome; });
    parts.push_back(waiting > 0 ? fmt::format("{} yet to run", waiting) : "");
    const auto apart = std::ranges::count_if(placesBelow(variants.size()),
                                             [&](std::size_t variant) { return choice.isApart(variant); });
    return fmt::format(
        "Of {}: {}.{}", counted(std::ssize(variants), "variant"), joined(parts, "; "),
        apart > 0 ? fmt::format(" {} had another GPU or timer than the rest, and can't be chosen.", apart)
                  : "");
}

} // namespace

std::string outcomeText(JobOutcome outcome) {
    return outcome == JobOutcome::NoGpu ? "compiled, not run" : replaced(nameOf(outcome), "_", " ");
}

std::string resourcesText(const KernelResources& kernel) {
    return joined({counted(kernel.registers, "register"),
                   kernel.spillBytes > 0 ? bytesText(kernel.spillBytes) + " spilled" : "no spills",
                   kernel.sharedBytes > 0 ? bytesText(kernel.sharedBytes) + " shared" : "",
                   kernel.occupancy
                       ? fmt::format("{} occupancy {}with {} threads", occupancyText(kernel.occupancy),
                                     kernel.blockIsStated ? "" : "at best, ", kernel.blockThreads.value_or(0))
                       : ""},
                  ", ");
}

Sheet kernelsSheet(const std::vector<KernelResources>& kernels, const std::vector<KernelResources>& before) {
    struct Row {
        KernelResources now;
        std::optional<KernelResources> before;
    };
    const auto templateOf = [](const KernelResources& kernel) {
        return kernel.name.substr(0, kernel.name.find('<'));
    };
    std::vector<Row> rows;
    for (const auto& kernel : kernels) {
        auto old = std::ranges::find_if(before, [&](const KernelResources& one) {
            return one.name == kernel.name && one.architecture == kernel.architecture;
        });
        // Changing a template's arguments renames a kernel.
        if (old == before.end() && std::ranges::count(before, templateOf(kernel), templateOf) == 1 &&
            std::ranges::count(kernels, templateOf(kernel), templateOf) == 1) {
            old = std::ranges::find(before, templateOf(kernel), templateOf);
        }
        rows.push_back({kernel, old != before.end() ? std::optional(*old) : std::nullopt});
    }
    SheetOf sheet("Compiled kernels", std::move(rows));
    const auto add = [&](const char* name, const char* heading, FieldType type, auto member, auto text,
                         const char* help) {
        sheet
            .add(
                name, heading, type, [member](const Row& row) { return row.now.*member; }, help)
            .shownAs([member, text](const Row& row) {
                const bool changed = row.before && (*row.before).*member != row.now.*member;
                return text(row.now.*member) + (changed ? " (was " + text((*row.before).*member) + ")" : "");
            });
    };
    sheet.add("name", "Kernel", Text, [](const Row& row) { return row.now.name; })
        .add("architecture", "For", Text, [](const Row& row) { return row.now.architecture; });
    add("registers", "Registers", Count, &KernelResources::registers, groupedDigits, "Of each thread");
    add("spillBytes", "Spills", Count, &KernelResources::spillBytes, bytesText,
        "What a thread stores in local memory, for want of registers");
    add("stackBytes", "Stack", Count, &KernelResources::stackBytes, bytesText, "A thread's local memory");
    add("sharedBytes", "Shared", Count, &KernelResources::sharedBytes, bytesText,
        "A block's static shared memory");
    add("occupancy", "Occupancy", Number, &KernelResources::occupancy, occupancyText,
        "The share of an SM's warps that can be resident");
    return sheet
        .add(
            "blockThreads", "Threads", Count, [](const Row& row) { return row.now.blockThreads; },
            "Those of its launch bounds, or else the best size of a block")
        .shownAs([](const Row& row) {
            const auto was =
                row.before && row.before->blockThreads && row.before->blockThreads != row.now.blockThreads
                    ? fmt::format(" (was {})", *row.before->blockThreads)
                    : "";
            return row.now.blockThreads ? fmt::format("{}{}{}", row.now.blockIsStated ? "" : "best at ",
                                                      *row.now.blockThreads, was)
                                        : std::string(missingValue);
        })
        .done(joined({before.empty()      ? ""
                      : before == kernels ? "All is as in the last version."
                                          : "Changes are from the last version.",
                      "Occupancy leaves out the shared memory that a launch adds."},
                     " "),
              "Compiling CUDA C++ gives each kernel's registers, spills, shared memory and occupancy.");
}

std::string sweepAnswer(const SweepChoice& choice) {
    const auto best = choice.best();
    if (!best) {
        return joined({choice.combinedNs() ? "No variant passed every case." : "", tally(choice)}, " ");
    }
    const auto& ranking = choice.ranking();
    const double time = *choice.timeNs(*best);
    const double gain = time / *choice.combinedNs();
    return joined(
        {fmt::format("{} is the best, at {}{}.", describeDefines(choice.sweep().variants[*best].defines),
                     formatDuration(time),
                     ranking.size() > 1 ? "; the next is " + formatPace(*choice.overBest(ranking[1])) : ""),
         choice.sweep().cases.size() < 2 ? ""
         : gain > 1.0001 ? fmt::format("The best for each case would be {} still.", formatPace(1 / gain))
                         : "No other is faster in any case.",
         tally(choice)},
        " ");
}

Sheet variantsSheet(const SweepChoicePtr& choice) {
    const auto of = [choice](auto get) {
        return [choice, get](std::size_t variant) {
            return std::invoke(get, choice->sweep().variants[variant]);
        };
    };
    const auto most = [of](std::int64_t KernelResources::*figure) {
        return of([figure](const SweepVariant& variant) {
            return variant.kernels.empty()
                       ? std::nullopt
                       : std::optional(std::ranges::max(variant.kernels, {}, figure).*figure);
        });
    };
    const Sweep& sweep = choice->sweep();
    SheetOf builder(fmt::format("Sweep {}: {}", sweep.id, sweep.solution),
                    placesBelow(sweep.variants.size()));
    addDefineColumns(builder, choice, [](std::size_t variant) { return variant; });
    auto sheet = builder.add("outcome", "Outcome", Text, of(&SweepVariant::outcome))
                     .shownAs(of([](const SweepVariant& one) {
                         return one.outcome ? outcomeText(*one.outcome) : "yet to run";
                     }))
                     .add(
                         "geomeanNs", "Time", Nanoseconds,
                         [choice](std::size_t variant) { return choice->timeNs(variant); },
                         "The geometric mean of its cases, if it passed them all")
                     .add("overBest", "÷ best", Ratio,
                          [choice](std::size_t variant) { return choice->overBest(variant); })
                     .add("registers", "Registers", Count, most(&KernelResources::registers),
                          "The most of any of its kernels")
                     .add("spillBytes", "Spills, B", Count, most(&KernelResources::spillBytes),
                          "The most of any of its kernels")
                     .add("gpu", "", Text, of(&SweepVariant::gpu))
                     .add("trial", "Trial", Count, of(&SweepVariant::trial))
                     .shownAs(of([](const SweepVariant& one) {
                         return one.trial ? std::to_string(*one.trial) : std::string(missingValue);
                     }))
                     .add("message", "Cause", Text, of([](const SweepVariant& one) {
                              const bool plain = !one.outcome || one.outcome == JobOutcome::Passed ||
                                                 one.outcome == JobOutcome::NoGpu;
                              return plain ? std::nullopt : std::optional(one.message);
                          }))
                     .done();
    std::ranges::stable_sort(
        sheet.items, {}, [&](std::size_t variant) { return choice->overBest(variant).value_or(INFINITY); });
    sheet.hideEmptyColumns();
    return sheet;
}

Sheet caseChoicesSheet(const SweepChoicePtr& choice) {
    const Sweep& sweep = choice->sweep();
    SheetOf sheet(fmt::format("The best variant for each case, from sweep {}", sweep.id),
                  placesBelow(sweep.cases.size()));
    std::vector<std::string> names;
    for (const auto& axes : sweep.cases) {
        for (const auto& axis : axes) {
            if (std::ranges::count(names, axis.name) == 0) {
                names.push_back(axis.name);
            }
        }
    }
    for (const auto& name : names) {
        sheet.add("axis_" + name, name, Count, [choice, name](std::size_t item) {
            return valueOfAxis(choice->sweep().cases[item], name);
        });
    }
    addDefineColumns(sheet, choice, [choice](std::size_t item) { return choice->best(item); });
    return sheet
        .add("latencyNs", "Time", Nanoseconds,
             [choice](std::size_t item) {
                 return choice->best(item) ? choice->timeNs(*choice->best(item), item) : std::nullopt;
             })
        .add(
            "gain", "Gain", Ratio,
            [choice](std::size_t item) {
                return choice->best() ? choice->overBest(*choice->best(), item) : std::nullopt;
            },
            "By how much it is faster here than the variant that is the best overall")
        .add("trial", "", Count,
             [choice](std::size_t item) {
                 return choice->best(item) ? choice->sweep().variants[*choice->best(item)].trial
                                           : std::nullopt;
             })
        .done("The least of many times is partly luck, so measure your choice again.");
}

Sheet sweepsSheet(std::vector<Sweep> sweeps) {
    std::vector<SweepChoice> rows;
    rows.reserve(sweeps.size());
    for (auto& sweep : sweeps) {
        rows.emplace_back(std::move(sweep));
    }
    const auto of = [](auto get) {
        return [get](const SweepChoice& row) { return std::invoke(get, row.sweep()); };
    };
    return SheetOf("Sweeps", std::move(rows))
        .add("id", "Sweep", Count, of(&Sweep::id))
        .add("operation", "Problem", Text, of(&Sweep::operation))
        .add("solution", "Kernel", Text, of(&Sweep::solution))
        .add("startedAt", "Started", Date, of(&Sweep::startedAt))
        .add("variants", "Variants", Count, of([](const Sweep& sweep) { return sweep.variants.size(); }))
        .add("done", "Done", Count, of(&Sweep::settledCount))
        .add("best", "Best", Text,
             [](const SweepChoice& row) {
                 return row.best() ? std::optional(describeDefines(row.sweep().variants[*row.best()].defines))
                                   : std::nullopt;
             })
        .add("geomeanNs", "Time", Nanoseconds,
             [](const SweepChoice& row) { return row.best() ? row.timeNs(*row.best()) : std::nullopt; })
        .done("", "There are no sweeps. Give a rerun several values of a name, such as BLOCK=128,256.");
}

} // namespace ks
