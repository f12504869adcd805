// Which parts of an imported scene the importer chose, and the user did not.
#pragma once

#include <shadowbox/scene.hpp>

#include <span>
#include <string>
#include <vector>

namespace shadowbox {

/// The importer's choices that can decide an answer.
struct OpenGuesses {
  /// The keys of the rules, whichever model reads them.
  std::vector<std::string> rules;
  /// The halves of the player's position and size, each as `--set` takes it.
  std::vector<std::string> player;
  /// What goals need, likewise.
  std::vector<std::string> needs;
  bool walls = false;
  bool goal = false;

  /// Takes away what these `KEY=VALUE` texts give.
  void settle(std::span<const std::string> settings, const Scene& scene);
  /// Those of `rules` that the scene's model reads.
  std::vector<std::string_view> rules_in_use(const Scene& scene) const;
  /// As `MapContents::guessed`.
  std::vector<std::string> parts(const Scene& scene) const;
};

/// The keys of the rules that the importer chooses for a level with these bodies.
std::vector<std::string> rules_chosen_for(const Scene& scene, bool side_view);

}  // namespace shadowbox
