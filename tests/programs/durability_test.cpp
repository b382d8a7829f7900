// Whatever befalls a command, the library is left in its old state or its new one, and the user is told
// which.
#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/library/trial_store.h"
#include "models/trials/trial_set.h"
#include "tests/programs/program.h"
#include "tests/support/board_fixtures.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

#include <csignal>
#include <deque>
#include <numeric>
#include <random>
#include <set>
#include <thread>

namespace ks::test {
namespace {

namespace fs = std::filesystem;
using testing::AnyOf;
using testing::HasSubstr;

const Entry ant;

std::string exportWith(int count, const std::string& operation) {
    std::vector<Entry> entries;
    entries.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        entries.push_back(
            {.author = fmt::format("Team {}", i % 7), .latencyNs = 100 + i, .operation = operation});
    }
    return exportOf(entries);
}

/// All that the user would miss, or what is wrong.
std::string stateOf(const std::string& path) {
    const auto library = Library::open(path);
    const auto checked = library ? library->catalog().verify() : library.error();
    const auto snapshot = checked ? library->catalog().snapshot() : checked.error();
    const auto notebook = snapshot ? library->notebook() : snapshot.error();
    const auto imports = notebook ? library->catalog().imports() : notebook.error();
    const auto trials = imports ? library->trials().list() : imports.error();
    if (!trials) {
        return trials.error().message;
    }
    std::string runs;
    for (const Run& run : (*snapshot)->runs()) {
        runs += fmt::format("{} {} ", run.digest().text(), run.rank.value_or(0));
    }
    auto state = fmt::format("{} manifests, {} altered, {} imports, runs {}, {} trials, notes",
                             checked->checked, checked->failed.size(), imports->size(),
                             Digest::of(runs).brief(), (*trials)->trials.size());
    for (const auto& note : notebook->notes) {
        state += ' ' + Digest::of(note.text).brief();
    }
    return state;
}

class Durability : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(run({"import", folder.write("first", exportOf({ant})), folder.write("traces", tracesOf())})
                      .status,
                  0);
        const auto added = run(noteSaying("the first"));
        ASSERT_EQ(added.status, 0) << added.err;
        note = Json::parse(added.out).at("id");
        before = stateOf(library);
        ASSERT_THAT(before, HasSubstr("1 imports"));
        original = readFile(library);
    }

    static Words noteSaying(const std::string& text) {
        return {"note", "add", ant.id(), "--kind", "reproduced", "--text", text, "--json"};
    }
    Words importing(int runs) const {
        return {"import", folder.write("second", exportWith(runs, "008_toy_add"))};
    }
    Finished run(const Words& arguments, const Words& wrapper = {}) const {
        return Program(library, arguments, wrapper).wait();
    }
    void restore() const {
        fs::remove_all(folder.path("shelf"));
        folder.write("shelf/library", original);
    }

    /// Every kind of write to a library.
    std::vector<Words> changes() const {
        return {importing(40),
                noteSaying(std::string(15'000, 'n')),
                {"note", "edit", note, "--text", "reworded"},
                {"import", folder.write("more traces", tracesOf("another"))},
                {"remove", "1"}};
    }

    /// Each of a few calls, or else a random choice of them, in which are the first and the last.
    std::vector<int> momentsAmong(int calls) {
        std::vector<int> moments(static_cast<std::size_t>(calls));
        std::iota(moments.begin(), moments.end(), 1);
        std::shuffle(moments.begin() + 1, moments.end(), random);
        moments.resize(std::min<std::size_t>(moments.size(), 24));
        moments.push_back(calls);
        return moments;
    }

    /// Runs the command under that fault at many moments, and wants to see both states among the results.
    template <class Check>
    void sweep(const Words& command, const std::string& fault, Check check) {
        restore();
        const auto whole = run(command, diskFault());
        ASSERT_EQ(whole.status, 0) << whole.err;
        const auto after = stateOf(library);
        ASSERT_NE(after, before);
        std::set<std::string> seen;
        for (const int call : momentsAmong(diskCalls(whole))) {
            SCOPED_TRACE(fmt::format("{} {:.20} at call {}", command[0], command[1], call));
            restore();
            const auto struck = run(command, diskFault(fault, call));
            const auto state = stateOf(library);
            seen.insert(state);
            check(struck, state == after);
            if (state != after) {
                ASSERT_EQ(state, before);
                EXPECT_EQ(run(command, diskFault()).status, 0);
                EXPECT_EQ(stateOf(library), after);
            }
        }
        EXPECT_EQ(seen.size(), 2U);
    }

    TempFolder folder;
    std::string library = folder.path("shelf/library");
    std::string note;
    std::string before;
    std::string original;
    /// Other moments: --gtest_shuffle, which prints its seed.
    std::mt19937 random{
        static_cast<unsigned>(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0)};
};

TEST_F(Durability, AKillInTheMiddleOfAnyWrite) {
    for (const auto& command : changes()) {
        sweep(command, "kill", [](const Finished& struck, bool) { EXPECT_EQ(struck.signal, SIGKILL); });
    }
}

TEST_F(Durability, AKillAtARandomTime) {
    for (const auto& command : {importing(200), noteSaying("the second")}) {
        restore();
        const auto start = std::chrono::steady_clock::now();
        ASSERT_EQ(run(command).status, 0);
        const auto duration = std::chrono::steady_clock::now() - start;
        const auto after = stateOf(library);
        for (int round = 0; round < 12; ++round) {
            restore();
            Program program(library, command);
            std::this_thread::sleep_for(duration * std::uniform_real_distribution()(random));
            program.kill();
            // What it reported as done is done.
            const bool reported = !program.wait().out.empty();
            EXPECT_THAT(stateOf(library), AnyOf(after, reported ? after : before));
        }
    }
}

TEST_F(Durability, AFullDiskIsNamedAndCostsNothing) {
    for (const auto& command : changes()) {
        sweep(command, "full", [](const Finished& struck, bool changed) {
            EXPECT_EQ(struck.status, changed ? 0 : 1) << struck.err;
            if (!changed) {
                EXPECT_THAT(struck.err, HasSubstr("free space"));
            }
        });
    }
}

TEST_F(Durability, CreatingOrUpgradingALibraryCanBeInterrupted) {
    const auto command = importing(3);
    const auto firstSchema = readFile("tests/fixtures/library-schema-1.sqlite");
    ASSERT_FALSE(firstSchema.empty());
    for (const auto& start : {std::string(), firstSchema}) {
        original = start;
        restore();
        const int calls = diskCalls(run(command, diskFault()));
        const auto after = stateOf(library);
        ASSERT_THAT(after, HasSubstr(" 0 altered"));
        for (const int call : momentsAmong(calls)) {
            for (const auto* fault : {"kill", "full"}) {
                restore();
                run(command, diskFault(fault, call));
                EXPECT_EQ(run(command, diskFault()).status, 0) << fault << " at call " << call;
                EXPECT_EQ(stateOf(library), after) << fault << " at call " << call;
            }
        }
    }
}

TEST_F(Durability, AFileIsReplacedWholeOrNotAtAll) {
    const auto file = folder.path("out/file");
    for (const Words& command : {Words{"note", "export", "--output", file}, Words{"backup", file}}) {
        folder.write("out/file", "yesterday's");
        const int calls = diskCalls(run(command, diskFault()));
        const auto size = readFile(file).size();
        for (const int call : momentsAmong(calls)) {
            for (const std::string fault : {"full", "kill"}) {
                SCOPED_TRACE(fmt::format("{}, {} at call {}", command[0], fault, call));
                fs::remove_all(folder.path("out"));
                folder.write("out/file", "yesterday's");
                const auto struck = run(command, diskFault(fault, call));
                const bool kept = readFile(file) == "yesterday's";
                EXPECT_TRUE(kept || readFile(file).size() == size);
                if (fault == "full") {
                    EXPECT_EQ(struck.status, kept ? 1 : 0) << struck.err;
                    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("out")), {}), 1);
                }
            }
        }
    }
    EXPECT_EQ(stateOf(library), before);
}

TEST_F(Durability, AReadOnlyLibrarySaysSoUntilItIsWritableAgain) {
    const auto runs = run({"runs"}).out;
    constexpr auto writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    for (const Words& locked :
         {Words{library}, Words{folder.path("shelf")}, Words{library, folder.path("shelf")}}) {
        SCOPED_TRACE(Json(locked));
        restore();
        for (const auto& path : locked) {
            fs::permissions(path, writing, fs::perm_options::remove);
        }
        const auto listed = run({"runs"}, withoutPrivilege());
        // Readers too need SQLite's files beside it.
        const bool readable = locked == Words{library};
        EXPECT_EQ(listed.out, readable ? runs : "");
        EXPECT_EQ(contains(listed.err, "its folder writable"), !readable);
        for (const auto& command : changes()) {
            const auto refused = run(command, withoutPrivilege());
            EXPECT_EQ(refused.status, 1) << command[0];
            EXPECT_THAT(refused.err, HasSubstr("writable"));
        }
        EXPECT_TRUE(readFile(library) == original);

        // The remedy that the message names is enough.
        for (const auto& path : locked) {
            fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);
        }
        const auto saved = run(noteSaying("now it can"), withoutPrivilege());
        EXPECT_EQ(saved.status, 0) << saved.err;
    }
}

TEST_F(Durability, ALostPageOrACutIsNamedOrDoesNoHarm) {
    ASSERT_EQ(run(importing(10)).status, 0);
    const auto sound = readFile(library);
    const std::vector<Words> questions{{"runs", "--json"}, {"note", "list", "--json"}, {"trials", "--json"}};
    Words answers;
    std::ranges::transform(questions, std::back_inserter(answers),
                           [&](const Words& words) { return run(words).out; });

    const std::size_t block = SQLite::Database(library).execAndGet("PRAGMA page_size").getUInt();
    Words damaged{sound.substr(0, 50), sound.substr(0, sound.size() / 2 + 1),
                  sound.substr(0, sound.size() - block)};
    for (const int number : momentsAmong(static_cast<int>(sound.size() / block))) {
        damaged.push_back(std::string(sound).replace(static_cast<std::size_t>(number - 1) * block, block,
                                                     block, number % 2 == 0 ? '\0' : 'x'));
    }
    int refusals = 0;
    for (const auto& bytes : damaged) {
        SCOPED_TRACE(fmt::format("from byte {}", std::ranges::mismatch(bytes, sound).in1 - bytes.begin()));
        original = bytes;
        restore();
        const auto expectNamed = [&](const Finished& refused) {
            ++refusals;
            EXPECT_EQ(refused.status, 1);
            EXPECT_THAT(refused.err, AnyOf(HasSubstr("damaged"), HasSubstr("not a Kernelscope library"),
                                           HasSubstr("no longer has that digest")));
            EXPECT_TRUE(readFile(library) == bytes);
        };
        const auto verified = run({"verify"});
        for (std::size_t i = 0; i < questions.size(); ++i) {
            if (const auto answer = run(questions[i]); answer.out != answers[i]) {
                expectNamed(answer);
                expectNamed(verified);
            }
        }
        if (const auto saved = run(noteSaying("into the damage"), diskFault()); saved.status != 0) {
            expectNamed(saved);
        }
    }
    EXPECT_GT(refusals, 10);
}

TEST_F(Durability, ANewerLibraryIsRefusedByEveryCommand) {
    SQLite::Database(library, SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 999");
    const auto newer = readFile(library);
    auto commands = changes();
    commands.insert(commands.end(), {{"runs"}, {"trials"}, {"verify"}, {"settings", "me", "--reset"}});
    for (const auto& command : commands) {
        const auto refused = run(command);
        EXPECT_EQ(refused.status, 1) << command[0];
        EXPECT_THAT(refused.err, HasSubstr("a newer Kernelscope wrote it"));
    }
    EXPECT_TRUE(readFile(library) == newer);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("shelf")), {}), 1);
}

TEST_F(Durability, ManyWritersAtOnceAllSucceed) {
    std::deque<Program> programs;
    for (int i = 0; i < 4; ++i) {
        const auto name = fmt::format("01{}_toy", i);
        programs.emplace_back(library, Words{"import", folder.write(name, exportWith(20, name))});
        programs.emplace_back(library, noteSaying(name));
        programs.emplace_back(library, Words{"runs"});
    }
    for (auto& program : programs) {
        const auto finished = program.wait();
        EXPECT_EQ(finished.status, 0) << finished.err;
    }
    EXPECT_EQ(Json::parse(run({"runs", "--json"}).out).size(), 81U);
    EXPECT_EQ(Json::parse(run({"note", "list", "--json"}).out).size(), 5U);
    EXPECT_THAT(stateOf(library), HasSubstr(" 0 altered, 5 imports"));
}

} // namespace
} // namespace ks::test
