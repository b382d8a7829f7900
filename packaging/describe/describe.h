#pragma once

#include "app/cli/commands.h"

// The table of commands in the forms that other programs read, so that none of them can go stale.
namespace ks::cli {

std::string manualPage(std::span<const Command> commands, std::string_view version);
std::string bashCompletion(std::span<const Command> commands);
std::string zshCompletion(std::span<const Command> commands);

} // namespace ks::cli
