#pragma once

#include "editor/debugger/debugger.hpp"
#include "editor/document/problem_list.hpp"
#include "editor/files/saver.hpp"

#include <filesystem>
#include <functional>

namespace shadowbox {

/// Brings scenes and maps in, once any changes are safe.
class Opener {
 public:
  using Then = std::function<void()>;

  struct Parts {
    Editing& editing;
    Debugger& debugger;
    WhatIf& what_if;
    const ProblemList& problems;
    OpenFile& file;
    Saver& saver;
    Autosaver& autosaver;
    Preferences& preferences;
    Prompts& prompts;
  };

  /// Choices for maps are kept in `config`, unless that is empty.
  Opener(Parts parts, std::filesystem::path config) : the_(parts), config_(std::move(config)) {}

  /// Takes a scene without asking anything.
  void adopt(OpenedScene opened);
  void create(Model model);
  /// A file or a preset. `then` follows if it is opened. A map goes through the import dialog the first time.
  void open(const std::string& source, const Then& then = {});
  void open_next_level();
  void browse();
  /// Saves the rules in the open map's project file.
  void share_rules();
  /// Likewise for one of the scene's types.
  void share_type(const std::string& name);
  /// Brings back the import dialog for the open map.
  void change_import();
  /// If given, it comes first in each `open`, and calls `open` to go on.
  std::function<void(const std::string& source, const Then& open)> before_opening;
  /// Follows each `open`.
  Then after_opening;
  /// Takes whatever `open` finds to be one.
  std::function<void(const std::string&)> open_recording;

 private:
  void read(const std::string& source, const Then& then);
  void open_map(OpenedScene opened, const Then& then);
  /// Remembers the choices, and keeps the rules that were tuned for another level of the same map.
  void adopt_map(OpenedScene opened, bool shares = false);
  /// Tuned rules are not lost, so only other changes are asked about.
  void protect_map_changes(const Then& then);
  void greet();

  Parts the_;
  std::filesystem::path config_;
};

}  // namespace shadowbox
