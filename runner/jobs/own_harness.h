#pragma once

#include "models/base/digest.h"
#include "runner/jobs/target.h"
#include "runner/system/files.h"

namespace ks::runner {

/// The native harness of this installation, which travels to a target that has none of this version.
class OwnHarness {
public:
    /// The marker by which the script asks to be sent again, with file().
    static constexpr std::string_view wanted = "harness wanted";
    /// The start of the marker that says why it doesn't start there.
    static constexpr std::string_view unfit = "harness unfit ";

    /// The one that $KERNELSCOPE_HARNESS names, or else the first beside this program, on PATH or in
    /// ~/.local/bin. Empty if there is none of this program's version.
    static std::optional<OwnHarness> find();

    /// A condition that sets $program: to what `installed` finds if that has this version, else to this
    /// harness, else to what `installed` finds anyway.
    std::string search(const std::string& installed) const;
    /// To go beside the job's files.
    JobFile file() const;

private:
    explicit OwnHarness(std::string content) : content_(std::move(content)) {}

    std::string content_;
};

} // namespace ks::runner
