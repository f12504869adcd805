#pragma once

// What the palette offers: the built-in things, and the scene's types.

#include <span>

#include "core/scene/edit.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {

struct BuiltInThing {
  /// Of its action.
  const char* id = "";
  const char* label = "";
  char key = 0;
  const char* help = "";
  /// With no id, and as yet at (0, 0).
  Body (*make)(const Scene&) = nullptr;
  /// What a model must have for it to be of any use. Null if nothing.
  bool ModelTraits::*needs = nullptr;
  bool is_top_down_only = false;

  bool suits(Model model) const;
};

/// In the order of the palette.
std::span<const BuiltInThing> built_in_things();

/// What is placed next: a built-in thing, or else the type of this name.
struct Thing {
  const BuiltInThing* built_in = nullptr;
  std::string type;

  bool operator==(const Thing&) const = default;
};

/// A new body of it, with no id. Absent if the scene no longer has the type.
std::optional<Body> body_of(const Thing& thing, const Scene& scene);

/// Adds a new body, with what it brings along. A door needs the key that no other door does, and a key opens
/// the door that was placed just before it. The first football sets the rules that let it be kicked.
Edit add_thing(const Scene& scene, Body body);

}  // namespace shadowbox
