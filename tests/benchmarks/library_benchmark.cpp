// Times a library without the window. See main() for its usage.
#include "models/formats/growing_file.h"
#include "models/library/catalog_store.h"
#include "models/library/library.h"
#include "models/library/note_store.h"
#include "models/library/trial_store.h"
#include "models/trials/trial.h"
#include "models/trials/trial_set.h"
#include "tests/benchmarks/timing.h"

#include <fstream>
#include <iostream>

namespace {

using namespace ks;
using namespace ks::benchmark;

template <class T>
T sure(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    return std::move(*result);
}

void timeOpening(const char* path) {
    const double before = privateBytes();
    std::optional<Library> library;
    SnapshotPtr snapshot;
    report("open", millisecondsOf([&] {
               library = sure(Library::open(path));
               snapshot = sure(library->catalog().snapshot());
           }));
    const auto runs = static_cast<double>(snapshot->runs().size());
    report("runs", runs);
    report("bytes_per_run", (privateBytes() - before) / runs);
}

/// What the window's worker does for each: the write, and then reading what has changed.
void timeWriting(const char* path) {
    auto library = sure(Library::open(path));
    std::vector<double> notes;
    std::vector<double> trials;
    for (int round = 0; round < 21; ++round) {
        Note note{.text = "A fictional note"};
        notes.push_back(millisecondsOf([&] {
            note = sure(library.notes().save(note));
            sure(library.catalog().stamp());
            sure(library.notebook());
        }));
        sure(library.notes().remove(note.id));

        Trial trial{{.operation = "fictional", .solution = "fictional"}};
        trial.cases = {{.parameters = {{"n", 1}}, .medianNs = 1000}};
        TrialId id{};
        trials.push_back(millisecondsOf([&] {
            id = sure(library.trials().add(trial));
            sure(library.catalog().stamp());
            sure(library.trials().list());
        }));
        sure(library.trials().remove({&id, 1}));
    }
    report("note", medianOf(notes));
    report("trial", medianOf(trials));
}

/// What following a watched file costs, each time that one of the trials in `more` is appended to it.
void timeAppending(const char* path, const char* traces, const char* more) {
    constexpr int linesPerTrial = 16;
    auto library = sure(Library::open(path));
    GrowingFile followed;
    TrialSetPtr trials;
    const auto follow = [&] {
        sure(library.trials().addWatched(followed.read(Input::file(traces), {}).trials));
        trials = sure(library.trials().list(trials));
    };
    follow();
    std::vector<double> times;
    std::ifstream source(more);
    std::string line;
    for (int number = 1; std::getline(source, line); ++number) {
        std::ofstream(traces, std::ios::app) << line << '\n';
        if (number % linesPerTrial == 0) {
            times.push_back(millisecondsOf(follow));
        }
    }
    report("append", medianOf(times));
    report("trials", static_cast<double>(trials->trials.size()));
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc == 5 && std::string_view(argv[1]) == "append") {
            timeAppending(argv[2], argv[3], argv[4]);
            return 0;
        }
        if (argc != 3) {
            throw std::invalid_argument(
                "usage: library_benchmark open|write LIBRARY | append LIBRARY TRACES MORE");
        }
        (std::string_view(argv[1]) == "open" ? timeOpening : timeWriting)(argv[2]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
