#pragma once

#include "core/run/simulation.hpp"

namespace shadowbox {

class Program;

/// Runs the script's top level and its `start`.
std::unique_ptr<Simulation> script_game(std::shared_ptr<const Program> program,
                                        std::shared_ptr<const World> world);

}  // namespace shadowbox
