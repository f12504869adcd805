#pragma once

#include "editor/debugger/playback.hpp"
#include "editor/document/prompts.hpp"
#include "editor/widgets/actions.hpp"

namespace shadowbox {

struct PlayParts {
  /// Since the first key.
  double& seconds;
  const Playback& playback;
  const Scene& scene;
  const Prompts& prompts;
  const Actions& actions;
  /// Whether leaving the game quits.
  bool play_only = false;
};

/// The words over the game.
void play_screen(Widgets& ui, const PlayParts& parts);

}  // namespace shadowbox
