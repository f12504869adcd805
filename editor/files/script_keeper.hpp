#pragma once

#include <functional>
#include <optional>
#include "core/scene/script_code.hpp"
#include "editor/debugger/what_if.hpp"
#include "editor/files/open_file.hpp"
#include "editor/files/saver.hpp"

namespace shadowbox {

/// Gives a scene its script, and follows what the user's editor does to the script's files.
class ScriptKeeper {
 public:
  struct Parts {
    Editing& editing;
    Playback& playback;
    WhatIf& what_if;
    Saver& saver;
    const OpenFile& file;
    Prompts& prompts;
    const std::function<Result<void>(const std::filesystem::path&)>& edit_text;
  };
  /// A version that was saved, and fails where the one in use does not.
  struct Rejected {
    Script script;
    /// The line to blame, and the message.
    PhaseReport error;
    /// The tick that it cannot play. 0 if it cannot start.
    Tick tick = 0;
  };

  explicit ScriptKeeper(Parts parts) : the_(parts) {}

  /// Asks where to write a starter, or a copy of the built-in script in use, and opens it in the user's
  /// editor.
  void create();
  void browse();
  void choose(const std::filesystem::path& path);
  /// One of the script's files. A built-in one is first copied.
  void edit(const std::string& path);

  /// Returns whether a file has changed.
  bool look();
  /// Null when there is none.
  const Rejected* rejected() const;
  void use_rejected() { use(Script(rejected()->script)); }

 private:
  const Script& script() const { return the_.editing.scene().rules.script; }
  void write_and_choose(const std::string& name, const std::string& text);
  void reload();
  void use(const Script& fresh);

  Parts the_;
  std::optional<Rejected> rejected_;
  /// The code that it failed to replace.
  std::shared_ptr<const Script::Code> kept_;
};

}  // namespace shadowbox
