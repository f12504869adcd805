#pragma once

#include "editor/debugger/what_if.hpp"
#include "editor/files/autosaver.hpp"
#include "editor/files/preferences.hpp"

#include <filesystem>
#include <functional>

namespace shadowbox {

/// Every write that the user asks for. Whatever could lose work is refused, or asks first.
class Saver {
 public:
  using Then = std::function<void()>;
  using Write = std::function<Result<void>(const std::filesystem::path&)>;

  Saver(Editing& editing, const Playback& playback, WhatIf& what_if, OpenFile& file, Autosaver& autosaver,
        Preferences& preferences, Prompts& prompts)
      : editing_(editing),
        playback_(playback),
        what_if_(what_if),
        file_(file),
        autosaver_(autosaver),
        preferences_(preferences),
        prompts_(prompts) {}

  // `then` follows if the scene is saved.
  void save(const Then& then = {});
  void save_as(const Then& then = {});
  /// Asks whether to save any changes, and goes on unless that is cancelled or fails.
  void protect_changes(const Then& then);

  /// Asks where to put a by-product, such as "-trace.csv", and writes it there.
  void export_file(const std::string& what, const std::string& suffix, const Write& write);
  void export_map();
  void export_json_map();
  void save_with_art();
  void save_as_preset(const std::filesystem::path& folder);
  void export_run();
  void export_trace();

 private:
  Result<void> guard(const std::filesystem::path& path) const;
  void ask_for_path(std::string title, const std::string& suffix,
                    std::function<void(const std::filesystem::path&)> take);
  void save_to(const std::filesystem::path& path, const Then& then);

  Editing& editing_;
  const Playback& playback_;
  WhatIf& what_if_;
  OpenFile& file_;
  Autosaver& autosaver_;
  Preferences& preferences_;
  Prompts& prompts_;
};

}  // namespace shadowbox
