#pragma once

#include "core/formats/open_scene.hpp"

#include <functional>

namespace shadowbox {

/// An import that the user is still making choices for.
struct ImportDraft {
  /// The last import that worked, whose lists stay on offer after one that did not.
  OpenedScene opened;
  ImportOptions options;
  /// Why the present options give no scene.
  std::string error;
  /// `shares` says whether the choices are to go in the project file.
  std::function<void(OpenedScene, bool shares)> take;
  /// Counts the imports, so that a preview can tell when it is out of date.
  unsigned revision = 0;

  /// Imports again, after a change to the options.
  void refresh() {
    ImportOptions with_level = options;
    with_level.keeps_level = true;
    auto fresh = open_scene(opened.map->path.string(), with_level);
    error = fresh ? "" : fresh.error().message;
    if (fresh) opened = *std::move(fresh);
    ++revision;
  }
};

}  // namespace shadowbox
