#pragma once

#include "editor/debugger/debugger.hpp"

namespace shadowbox {

/// Plays the scene's own script to the moment that it was written to show. If the scene has changed so that
/// those keys miss it, this looks for others that reach it, and failing that asks what to do.
void show_me(Editing& editing, Debugger& debugger, Prompts& prompts);

}  // namespace shadowbox
