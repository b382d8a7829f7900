#include "models/reports/sheets/library_sheets.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/sheets/run_columns.h"

#include <fmt/format.h>

namespace ks {
namespace {

using namespace field_types;

std::string labelOf(const LibraryChange& change) {
    constexpr std::array labels{"Record lost", "New #1", "Retracted", "Superseded", "New run"};
    return labels.at(static_cast<std::size_t>(change.kind));
}

std::optional<std::string> detailOf(const LibraryChange& change, RankBy wanted) {
    const RankBy basis = change.run->group->usable(wanted);
    if (const Run* former = change.displaced) {
        return fmt::format("was {}, {}{}", distinctAuthorName(*former), figureOf(former, basis),
                           former->eligible ? "" : ", now unranked");
    }
    if (change.kind == LibraryChange::Kind::Retracted) {
        return change.run->listing != nullptr ? change.run->listing->review->retractionReason : std::nullopt;
    }
    const auto rank = change.run->rankBy(basis);
    return rank ? fmt::format("rank {}", *rank) : "unranked";
}

} // namespace

Sheet notesSheet(const Snapshot& snapshot, std::vector<Note> notes) {
    return SheetOf("Notes", std::move(notes))
        .about([&snapshot](const Note& note) { return snapshot.find(note.run); })
        .add("id", "Note", Hash, &Note::id)
        .shownAs(&Note::brief)
        .add("run", "Run", Hash, &Note::run)
        .add("createdAt", "Written", Date, &Note::createdAt)
        .add("updatedAt", "", Date, &Note::updatedAt)
        .add("kind", "Kind", Text, &Note::kind)
        .shownAs([](const Note& note) { return titleOf(note.kind); })
        .add("", "On", Text,
             [&snapshot](const Note& note) {
                 const Run* run = snapshot.find(note.run);
                 return run != nullptr ? joined({authorName(*run), run->group->title})
                                       : "run " + note.run.brief() + ", not in the library";
             })
        .add("measuredNs", "Measured", Nanoseconds, &Note::measuredNs)
        .add("text", "Text", Text, &Note::text)
        .shownAs([](const Note& note) { return replaced(note.text, "\n", " "); })
        .add("link", "", Text, &Note::link)
        .add("author", "By", Text, &Note::author)
        .done("Notes never change a run's rank or evidence level.", "There are no notes.");
}

Sheet importsSheet(std::vector<ImportEntry> imports) {
    return SheetOf("Imports", std::move(imports))
        .add("id", "No.", Count, &ImportEntry::id)
        .add("importedAt", "Imported (UTC)", Date, &ImportEntry::importedAt)
        .shownAs([](const ImportEntry& entry) {
            return replaced(entry.importedAt.text().substr(0, 16), "T", " ");
        })
        .add("catalogDate", "Catalog of", Date, &ImportEntry::catalogDate)
        .add("manifests", "", Count, &ImportEntry::manifests)
        .add("runs", "Runs", Count, &ImportEntry::runs)
        .add("runsOnlyHere", "Only here", Count, &ImportEntry::runsOnlyHere,
             "The runs that go if this import is removed")
        .add("file", "File", Text, &ImportEntry::file)
        .done("", "Nothing has been imported yet.");
}

Sheet changesSheet(std::vector<LibraryChange> changes, const ImportEntry& first, RankBy basis) {
    const auto note = summaryOf(changes) + ".";
    return SheetOf(fmt::format("Changes from import {} of {} on, by {}", first.id, first.importedAt.date(),
                               nameOf(basis)),
                   std::move(changes))
        .about(&LibraryChange::run)
        .with(runColumn("digest", "Run", "run"))
        .add("change", "Change", Text, &LibraryChange::kind)
        .shownAs(labelOf)
        .with(groupColumns)
        .with(authorColumn)
        .with(latencyColumn("Latency"))
        .with(runColumn("solScore", basis == RankBy::Score ? "SOL" : ""))
        .with(runColumn("rank", ""))
        .with(runColumn("scoreRank", ""))
        .add("displaced", "", Hash, &LibraryChange::displaced)
        .add("detail", "Detail", Text,
             [basis](const LibraryChange& change) { return detailOf(change, basis); })
        .done(note, "Nothing changed in the groups that the search selects.");
}

} // namespace ks
