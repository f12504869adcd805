#pragma once

#include "core/formats/write_guard.hpp"
#include "editor/debugger/what_if.hpp"
#include "editor/files/autosaver.hpp"
#include "editor/files/preferences.hpp"

#include <filesystem>
#include <functional>
#include <map>

namespace shadowbox {

/// Every write that the user asks for. Whatever could lose work is refused, or asks first.
class Saver {
 public:
  using Then = std::function<void()>;
  using Write = std::function<Result<void>(const Destination&)>;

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
  void export_file(const std::string& what, const std::string& suffix, const Write& write,
                   Written written = Written::other);
  void export_map();
  void export_json_map();
  void save_with_art();
  void save_as_preset(const std::filesystem::path& folder);
  void export_run();
  void export_trace();

 private:
  Destination destination(const std::filesystem::path& path, bool overwrite = false) const;
  void ask_for_path(std::string title, const std::string& suffix, Written written,
                    const std::function<void(const Destination&)>& take);
  void save_to(const Destination& to, const Then& then);

  Editing& editing_;
  const Playback& playback_;
  WhatIf& what_if_;
  OpenFile& file_;
  Autosaver& autosaver_;
  Preferences& preferences_;
  Prompts& prompts_;
  /// Each by-product as it was written, by its real path. A CSV file has no seal to show that it is
  /// unchanged.
  std::map<std::filesystem::path, FileStamp> exported_;
};

}  // namespace shadowbox
