// library_benchmark open|write LIBRARY
#include "models/library/library.h"
#include "tests/benchmarks/timing.h"

#include <unistd.h>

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

/// Without the pages of files, such as the program's own.
double privateBytes() {
    double size = 0;
    double resident = 0;
    double shared = 0;
    std::ifstream("/proc/self/statm") >> size >> resident >> shared;
    return (resident - shared) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

void timeOpening(const char* path) {
    const double before = privateBytes();
    std::optional<Library> library;
    SnapshotPtr snapshot;
    report("open", millisecondsOf([&] {
               library = sure(Library::open(path));
               snapshot = sure(library->snapshot());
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
            note = sure(library.saveNote(note));
            sure(library.recordsStamp());
            sure(library.notebook());
        }));
        sure(library.deleteNote(note.id));

        const Trial trial{.operation = "fictional",
                          .solution = "fictional",
                          .cases = {{.axes = {{"n", 1}}, .latencyNs = 1000}}};
        TrialId id{};
        trials.push_back(millisecondsOf([&] {
            id = sure(library.addTrial(trial));
            sure(library.recordsStamp());
            sure(library.trials());
        }));
        sure(library.removeTrials({&id, 1}));
    }
    report("note", medianOf(notes));
    report("trial", medianOf(trials));
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 3) {
            throw std::invalid_argument("usage: library_benchmark open|write LIBRARY");
        }
        (std::string_view(argv[1]) == "open" ? timeOpening : timeWriting)(argv[2]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
