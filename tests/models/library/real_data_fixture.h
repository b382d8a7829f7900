#pragma once

#include "tests/support/fixtures.h"

#include <gtest/gtest.h>

namespace ks::test {

/// An empty library for real data. Without that data, its tests report a skip.
class RealDataFixture : public testing::Test {
protected:
    void SetUp() override {
        if (realData().empty()) {
            GTEST_SKIP() << "KERNELSCOPE_REAL_DATA is not set";
        }
    }

    const ImportReport& add(const std::string& name) { return shelf.add(Input::file(realData(name))); }
    const ImportReport& addExport() { return shelf.add(Input::file(realExport())); }

    Shelf shelf;
};

} // namespace ks::test
