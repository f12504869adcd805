#pragma once

#include "editor/debugger/what_if.hpp"
#include "editor/files/open_file.hpp"

namespace shadowbox {

/// Follows what other programs do to the scene's file, or to its map.
class Watcher {
 public:
  Watcher(Editing& editing, WhatIf& what_if, Selection& selection, OpenFile& file, Prompts& prompts)
      : editing_(editing), what_if_(what_if), selection_(selection), file_(file), prompts_(prompts) {}

  /// Returns whether the user has something new to see.
  bool look();

 private:
  bool look_at_file();
  bool look_at_map();
  void reload_file();
  void reload_map();
  void replace_scene(std::string step_name, const Scene& fresh);

  Editing& editing_;
  WhatIf& what_if_;
  Selection& selection_;
  OpenFile& file_;
  Prompts& prompts_;
};

}  // namespace shadowbox
