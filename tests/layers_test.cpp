#include "models/base/text.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

#include <regex>

namespace ks::test {
namespace {

struct Layer {
    std::string folder;
    std::vector<std::string> mayUse; ///< Beside itself and models/base.
    bool mayUseQt = false;
};

using Folders = std::vector<std::string>;

Folders with(Folders folders, const Folders& more) {
    folders.insert(folders.end(), more.begin(), more.end());
    return folders;
}

const Folders features{"models/hardware/", "models/notes/",  "models/catalog/",
                       "models/trials/",   "models/limits/", "models/serving/"};

const Folders forPages{"models/",      "views/common/",  "views/charts/",
                       "views/plots/", "views/dialogs/", "views/pages/"};

const std::vector<Layer> layers{
    {"models/base/", {}},
    {"models/hardware/", {}},
    {"models/notes/", {"models/hardware/"}},
    {"models/catalog/records/", {"models/hardware/"}},
    {"models/catalog/", {"models/hardware/", "models/notes/"}},
    {"models/trials/", {"models/hardware/", "models/notes/", "models/catalog/"}},
    {"models/serving/", {"models/catalog/"}},
    {"models/limits/", features},
    {"models/formats/",
     {"models/hardware/", "models/notes/", "models/catalog/records/", "models/serving/", "models/trials/"}},
    {"models/formats/tools/", {"models/formats/", "models/trials/"}},
    {"models/search/", features},
    {"models/library/", with(features, {"models/formats/"})},
    {"models/reports/", features},
    {"models/reports/sheets/", with(features, {"models/reports/", "models/search/"})},
    {"models/online/", with(features, {"models/formats/", "models/library/"}), true},
    {"models/session/",
     with(features, {"models/formats/", "models/library/", "models/online/", "models/search/"}), true},
    {"models/items/", {"models/"}, true},
    {"runner/system/", {}},
    {"runner/plugin/", {}},
    {"runner/protocol/", {"runner/plugin/", "runner/system/"}},
    {"runner/harness/", {"runner/plugin/", "runner/protocol/", "runner/system/"}},
    {"runner/harness/cuda/", {"runner/harness/"}},
    {"runner/jobs/", with(features, {"models/formats/", "models/library/", "models/reports/",
                                     "runner/plugin/", "runner/protocol/", "runner/system/"})},
    {"runner/queue/", {"models/", "runner/jobs/"}, true},
    {"views/common/", {"models/"}, true},
    {"views/charts/", {"models/session/qt_text.h", "views/common/"}, true},
    {"views/plots/", {"models/", "views/common/", "views/charts/"}, true},
    {"views/dialogs/", {"models/", "views/common/"}, true},
    {"views/details/", {"models/", "views/common/", "views/dialogs/"}, true},
    {"views/pages/", {"models/", "views/common/"}, true},
    {"views/frame/", forPages, true},
    {"views/publishing/", forPages, true},
    {"views/serving/", with(forPages, {"views/details/"}), true},
    {"views/runner/", with(forPages, {"runner/"}), true},
    {"app/cli/", with(features, {"models/formats/", "models/library/", "models/search/", "models/reports/",
                                 "runner/jobs/", "runner/protocol/", "runner/system/"})},
    {"app/online/", {"app/cli/", "models/"}},
    {"app/qt/", {"app/cli/", "app/online/", "models/", "views/"}, true},
    {"app/gui/", with(forPages, {"views/details/", "views/frame/", "views/publishing/"}), true},
};

/// Any other folder of views/ is a page, and knows no other page.
std::optional<Layer> layerOf(const std::string& folder) {
    const auto found = std::ranges::find(layers, folder, &Layer::folder);
    return found != layers.end()          ? *found
           : folder.starts_with("views/") ? std::optional(Layer{folder, forPages, true})
                                          : std::nullopt;
}

bool isAllowed(const Layer& layer, const std::string& header, bool ours, bool inHeader) {
    if (ours) {
        return header.starts_with(layer.folder) || header.starts_with("models/base/") ||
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
            if (file.path() == "app/gui/page_list.cpp") {
                continue; // The one place that names every page.
            }
            const auto layer = layerOf(file.path().parent_path().string() + "/");
            ASSERT_TRUE(layer) << file << " is in no layer";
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
