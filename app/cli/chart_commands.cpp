// What `chart` takes. kernelscope-qt carries it out.
#include "app/cli/commands.h"
#include "app/cli/serving_commands.h"

namespace ks::cli {
namespace {

Command chartOf(const char* name, const char* summary, Operands operands, std::vector<Option> options) {
    options.insert(
        options.end(),
        {{"--output", "FILE", "A .png, .svg or .pdf file"},
         {"--size", "WIDTHxHEIGHT",
          "In points (default: 900x560), of which a PNG has twice as many; or as 85x60mm"},
         {"--font-size", "POINTS", "Of the labels, from 5 to 24"},
         {"--theme", "light|dark", "The colours (default: light)"},
         {"--title", "TEXT", "Instead of its own; an empty one leaves it out"},
         {"--x-label", "TEXT", "The name of the axis along the bottom"},
         {"--y-label", "TEXT", "The name of the other axis"},
         {"--rename", "OLD=NEW", "Another name for a series; may be given again", true},
         {"--no-you", nullptr, "Call your own results by neutral names"},
         {"--no-note", nullptr, "Leave out the note and the credit, which a caption must then give"},
         {"--data", nullptr, "Also write its points, as a .csv file of the same name"}});
    return {name, summary, runWithQt, operands, Prints::Text, std::move(options)};
}

} // namespace

std::vector<Command> chartCommands() {
    const Operands group{"GROUP", groupHelp, 1, -1, true};
    return {
        chartOf("chart overview", "Draw latency against SOL score for a query", queryOperands, {savedOption}),
        chartOf("chart group", "Draw latency against SOL score for a group", group, {}),
        chartOf("chart ranking", "Draw a group in rank order", group, {byOption}),
        chartOf("chart history", "Draw how a group's record fell", group, {}),
        chartOf("chart scaling", "Draw latency against one axis", group,
                {axisOption,
                 othersOption,
                 {"--baseline", "RUN", "Draw the speed-up over this run's implementation instead"}}),
        chartOf("chart roofline", "Draw a group's runs, and its problem's other cases, under the GPU's roofs",
                group, {}),
        chartOf("chart limits",
                "Draw a trial's cases under the GPU's roofs, with arrows from its last version",
                {"ID", "As trials lists it", 1, 1}, {}),
        chartOf("chart trial", "Draw a trial beside #1, or the second of two against the first",
                {"ID", "As trials lists it", 1, 2}, {}),
        chartOf("chart cases", "Draw a trial's cases against their baselines and bounds",
                {"ID", "As trials lists it", 1, 1}, {}),
        chartOf("chart progress", "Draw your trials of this one's problem over time",
                {"ID", "As trials lists it", 1, 1},
                {{"--by", "date|version", "What runs along the bottom (default: date)"}}),
        chartOf("chart side-by-side", "Draw up to 8 trials, by case or along a parameter",
                {"ID", "As trials lists them", 2, 8}, {alongOption}),
        chartOf("chart speedup", "Draw the speed-up of up to 8 trials over one of them",
                {"ID", "As trials lists them", 1, 8},
                {{"--baseline", "ID", "The trial to divide by (default: the first)"}, alongOption}),
        chartOf("chart serving", "Draw a cohort of serving results in rank order",
                {"KEY", "As serving lists it", 1, 1}, {acrossOption}),
    };
}

} // namespace ks::cli
