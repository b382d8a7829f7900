#pragma once

#include "app/cli/commands.h"
#include "models/trials/assessor.h"
#include "models/trials/lineup.h"

// What the commands about trials share.
namespace ks::cli {

struct NamedTrials {
    Library library;
    AssessorPtr assessor;
    std::vector<AssessmentPtr> trials; ///< With their distances.
    Notebook notebook;
};

/// Listing all trials takes long in a large library, and most commands need only those that they name.
enum class OtherTrials { Unread, Listed };

/// Loads only the trials that these numbers name.
Outcome<std::vector<TrialPtr>> findTrials(const Invocation& invocation, const Library& library,
                                          std::span<const std::string> numbers);
/// Those that the operands name.
Outcome<NamedTrials> assessNamed(const Invocation& invocation, OtherTrials others = OtherTrials::Unread);

/// --calibration and --stack, and what they ask for.
std::vector<Option> assessingOptions();
Outcome<Assessor::Overrides> overridesOf(const Invocation& invocation);

/// The lineup's cases, or what --along asks for.
Outcome<std::vector<LineupRow>> rowsFor(const Invocation& invocation, const Lineup& lineup);

} // namespace ks::cli
