#pragma once

#include "core/sim/ruleset.hpp"

namespace shadowbox {

class Program;

/// It serves only a world of this scene. Making one runs no Lua.
std::shared_ptr<const Ruleset> scripted_rules(std::shared_ptr<const Program> program, const Scene& scene);

}  // namespace shadowbox
