#include "models/records/text.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

#include <regex>

namespace ks::test {
namespace {

struct Layer {
    std::string folder;
    std::vector<std::string> mayUse; ///< Beside itself and records.
    bool mayUseQt = false;
};

const std::vector<Layer> layers{
    {"models/records/", {}},
    {"models/analysis/", {}},
    {"models/formats/", {}},
    {"models/search/", {"models/analysis/"}},
    {"models/library/", {"models/analysis/", "models/formats/"}},
    {"models/sheets/", {"models/analysis/", "models/formats/", "models/library/"}},
    {"models/online/", {"models/analysis/", "models/formats/", "models/library/"}, true},
    {"models/items/", {"models/"}, true},
    {"runner/system/", {}},
    {"runner/plugin/", {}},
    {"runner/protocol/", {"models/formats/json_writing.h", "runner/plugin/", "runner/system/"}},
    {"runner/harness/", {"runner/plugin/", "runner/protocol/", "runner/system/"}},
    {"runner/harness/cuda/", {"runner/harness/"}},
    {"runner/jobs/",
     {"models/analysis/", "models/formats/", "runner/plugin/", "runner/protocol/", "runner/system/"}},
    {"runner/queue/", {"models/", "runner/jobs/"}, true},
    {"views/runner/", {"models/", "runner/", "views/common/", "views/dialogs/"}, true},
    {"views/common/", {"models/"}, true},
    {"views/charts/", {"models/", "views/common/"}, true},
    {"views/dialogs/", {"models/", "views/common/"}, true},
    {"views/pages/", {"models/", "views/"}, true},
    {"views/panes/", {"models/", "views/"}, true},
    {"views/results/", {"models/", "views/"}, true},
    {"app/cli/",
     {"models/analysis/", "models/formats/", "models/library/", "models/online/", "models/search/",
      "models/sheets/", "runner/jobs/", "runner/protocol/", "runner/system/"}},
    {"app/chart/", {"app/cli/", "models/", "views/"}, true},
    {"app/gui/", {"models/", "views/"}, true},
};

bool isAllowed(const Layer& layer, const std::string& header, bool ours, bool inHeader) {
    if (ours) {
        return header.starts_with(layer.folder) || header.starts_with("models/records/") ||
               std::ranges::any_of(layer.mayUse,
                                   [&](const std::string& folder) { return header.starts_with(folder); });
    }
    if (std::regex_match(header, std::regex("Q(Chart.*|.*Axis|.*Series)"))) {
        return layer.folder == "views/charts/";
    }
    if (header.starts_with("cuda")) {
        return layer.folder == "runner/harness/cuda/";
    }
    return header.starts_with('Q') ? layer.mayUseQt
                                   : !(inHeader && (contains(header, "json.hpp") || header == "simdjson.h"));
}

// The working folder is the project's root.
TEST(Layers, IncludesPointOneWay) {
    const std::regex include(R"(#include ([<"])(.*)[>"])");
    int checked = 0;
    for (const auto* top : {"app", "models", "runner", "views"}) {
        for (const auto& file : std::filesystem::recursive_directory_iterator(top)) {
            const auto extension = file.path().extension();
            if (extension != ".h" && extension != ".cpp") {
                continue;
            }
            const auto layer =
                std::ranges::find(layers, file.path().parent_path().string() + "/", &Layer::folder);
            ASSERT_NE(layer, layers.end()) << file << " is in no layer";
            const auto text = readFile(file);
            for (std::sregex_iterator match(text.begin(), text.end(), include);
                 match != std::sregex_iterator(); ++match, ++checked) {
                EXPECT_TRUE(isAllowed(*layer, match->str(2), match->str(1) == "\"", extension == ".h"))
                    << file << ": " << match->str();
            }
        }
    }
    EXPECT_GT(checked, 100);
}

} // namespace
} // namespace ks::test
