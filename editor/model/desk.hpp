#pragma once

#include "editor/model/catalogue.hpp"
#include "editor/model/preferences.hpp"
#include "editor/model/recovery.hpp"
#include "editor/model/session.hpp"

namespace shadowbox {

/// A session's dealings with the disk: opening, saving, autosaving and noticing changes. Whatever could lose
/// work asks first, through the session's prompts.
class Desk {
 public:
  Desk(Session& session, Folders folders);

  /// Empty until the scene has a file.
  const std::filesystem::path& path() const { return path_; }
  const std::string& title() const { return title_; }
  /// What loading the file had to say.
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// Where a file dialog starts.
  std::filesystem::path folder() const;

  /// Takes a scene without asking anything.
  void adopt(OpenedScene opened);
  void create(Model model);
  /// A file or a preset. `then` follows if it is opened.
  void open(const std::string& source, const std::function<void()>& then = {});
  void browse();
  /// `then` follows if the scene is saved.
  void save(const std::function<void()>& then = {});
  void save_as(const std::function<void()>& then = {});
  /// Asks where to put a by-product, such as "-trace.csv", and writes it there.
  void export_file(const std::string& what, const std::string& suffix,
                   const std::function<Result<void>(const std::filesystem::path&)>& write);
  void quit();
  bool has_quit() const { return has_quit_; }

  /// Offers what a crash left behind, if anything.
  void offer_recovery();
  /// Autosaves, stores the preferences and looks for files changed by others, every so often. Returns whether
  /// the user has something new to see.
  bool update(double seconds);
  /// For when the program is told to stop and cannot ask.
  void autosave();

  Preferences preferences;

 private:
  void protect_changes(const std::function<void()>& then);
  void save_to(const std::filesystem::path& path, const std::function<void()>& then);
  void set_path(const std::filesystem::path& path);
  void drop_autosave();
  void offer(const std::shared_ptr<Autosave>& lost);
  void recover(const Autosave& lost);
  bool notice_change_on_disk();
  void reload();
  void store_preferences();

  Session& session_;
  Folders folders_;
  Preferences stored_preferences_;
  std::filesystem::path path_;
  std::string title_ = "untitled";
  std::vector<std::string> warnings_;
  bool had_comments_ = false;
  FileStamp stamp_;
  std::unique_ptr<Autosave> autosave_;
  std::optional<unsigned> autosaved_revision_;
  double seconds_to_check_ = 0;
  bool has_quit_ = false;
};

}  // namespace shadowbox
