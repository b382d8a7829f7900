#include "app/cli/commands.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/formats/note_file.h"
#include "models/library/note_store.h"
#include "models/reports/issue_report.h"
#include "models/reports/sheets/library_sheets.h"

namespace ks::cli {
namespace {

/// Applies the options that were given. An empty value takes a field away.
Exit save(const Invocation& invocation, Opened& opened, Note note) {
    if (const auto kind = invocation.option("--kind")) {
        note.kind = enumNamed<NoteKind>(noteKindNames, *kind).value();
    }
    note.text = invocation.option("--text").value_or(note.text);
    for (const auto& [name, field] : {std::pair{"--link", &Note::link}, {"--author", &Note::author}}) {
        if (const auto value = invocation.option(name)) {
            note.*field = value->empty() ? std::nullopt : value;
        }
    }
    if (const auto text = invocation.option("--measured")) {
        const auto time = parseMeasuredTime(*text);
        if (!time && !text->empty()) {
            return invocation.fail(time.error(), Exit::Usage);
        }
        note.measuredNs = time ? std::optional(*time) : std::nullopt;
    }
    const auto saved = opened.library.notes().save(std::move(note));
    if (!saved) {
        return invocation.report(saved.error());
    }
    return invocation.print("Saved note " + saved->brief(),
                            JsonObject().add("id", saved->id).add("run", saved->run).text());
}

Exit addNote(const Invocation& invocation) {
    if (!invocation.has("--kind") || !invocation.has("--text")) {
        return invocation.fail("a note needs --kind and --text", Exit::Usage);
    }
    auto opened = invocation.open();
    const auto runs = opened ? invocation.findRuns(*opened, invocation.operands) : opened.error();
    return runs ? save(invocation, *opened, {.run = runs->front()->digest()}) : runs.error();
}

template <class Action>
Exit withNote(const Invocation& invocation, Action action) {
    auto opened = invocation.open();
    if (!opened) {
        return opened.error();
    }
    const auto note = opened->notebook.findNote(lowered(invocation.operands.front()));
    return note ? action(*opened, *note) : invocation.fail(note.error());
}

Exit editNote(const Invocation& invocation) {
    return withNote(invocation,
                    [&](Opened& opened, const Note& note) { return save(invocation, opened, note); });
}

Exit deleteNote(const Invocation& invocation) {
    return withNote(invocation, [&](Opened& opened, const Note& note) {
        const auto done = opened.library.notes().remove(note.id);
        return done ? invocation.print("Deleted note " + note.brief(), JsonObject().add("id", note.id).text())
                    : invocation.report(done.error());
    });
}

template <class Action>
Exit withNotes(const Invocation& invocation, Action action) {
    const auto opened = invocation.open();
    const auto matches = opened ? invocation.select(*opened, invocation.operands) : opened.error();
    return matches ? action(*opened, selectedNotes(*matches, opened->scope())) : matches.error();
}

Exit listNotes(const Invocation& invocation) {
    return withNotes(invocation, [&](const Opened& opened, std::vector<Note> notes) {
        return invocation.print(notesSheet(*opened.snapshot, std::move(notes)));
    });
}

Exit exportNotes(const Invocation& invocation) {
    return withNotes(invocation, [&](const Opened&, const std::vector<Note>& notes) {
        if (notes.empty()) {
            return invocation.fail("there are no notes to export");
        }
        invocation.out() << noteFileText(notes);
        return Exit::Done;
    });
}

Exit prepareReport(const Invocation& invocation) {
    const auto opened = invocation.open();
    const auto runs = opened ? invocation.findRuns(*opened, invocation.operands) : opened.error();
    if (!runs) {
        return runs.error();
    }
    const auto reason =
        enumNamed<IssueReason>(issueReasonNames, invocation.option("--reason").value_or("other"));
    const auto report = issueReportOn(*opened->snapshot, *runs->front(), reason.value(),
                                      invocation.option("--text").value_or(""));
    if (invocation.wantsJson()) {
        return invocation.print("", JsonObject()
                                        .add("title", report.title)
                                        .add("body", report.body)
                                        .add("url", report.address)
                                        .text());
    }
    const auto text = report.text();
    for (const auto line : split(text, "\n")) {
        invocation.print(line, "");
    }
    invocation.terminal.err << "Nothing was sent. To file it, open:\n" << report.address << '\n';
    return Exit::Done;
}

} // namespace

std::vector<Command> noteCommands() {
    const std::vector<Option> fields{{"--kind", "reproduced|could_not_reproduce|environment_note|regression",
                                      "What the note says of the run"},
                                     {"--text", "TEXT", "What you observed"},
                                     {"--measured", "TIME", "The time that you measured, such as 104.2us"},
                                     {"--link", "ADDRESS", "An https address of your evidence"},
                                     {"--author", "NAME", "Your name, for colleagues"}};
    const Operands oneRun{"RUN", runHelp, 1, 1};
    const Operands oneNote{"NOTE", "4 or more digits of the note's id", 1, 1};
    return {
        {"note add", "Add a note to a run", addNote, oneRun, Prints::Text, fields},
        {"note list",
         "List the notes on the runs that a query selects",
         listNotes,
         queryOperands,
         Prints::List,
         {savedOption}},
        {"note edit", "Change a note; an empty value takes a field away", editNote, oneNote, Prints::Text,
         fields},
        {"note delete", "Delete a note", deleteNote, oneNote},
        {"note export",
         "Print notes as a file that a colleague can import",
         exportNotes,
         queryOperands,
         Prints::Document,
         {savedOption}},
        {"report",
         "Prepare a report on a run for KernelIndex's tracker; nothing is sent",
         prepareReport,
         oneRun,
         Prints::Document,
         {{"--reason", "incorrect-result|wrong-attribution|licence|comparability|other",
           "What is wrong (default: other)"},
          {"--text", "TEXT", "The details"}}},
    };
}

} // namespace ks::cli
