// Small fictional serving results.
#pragma once

#include "tests/support/fixtures.h"

namespace ks::test {

struct Served {
    std::string submitter = "Ant Systems";
    double tokensPerSecond = 1000;
    std::string accelerator = "Toy T100";
    int count = 8;
    std::string round = "v1.0";
    std::string status = "valid";
    Json columns = Json::object(); ///< Merged into its row.

    Json manifest() const;
    std::string digest() const { return digestOf(manifest()); }
    std::string key() const;
};

/// The rows of an export that has these, with their source, model, workload, stack and configuration.
std::vector<Json> servingRows(const std::vector<Served>& runs, const std::string& date = "2026-04-01");

} // namespace ks::test
