#pragma once

#include "core/formats/open_scene.hpp"
#include "editor/debugger/session.hpp"
#include "editor/files/autosave.hpp"
#include "editor/files/preferences.hpp"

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
  /// A file or a preset. `then` follows if it is opened. A map goes through the import dialog the first time,
  /// or if that is asked for.
  void open(const std::string& source, const std::function<void()>& then = {}, bool asks_choices = false);
  void open_next_level();
  void browse();
  void browse_maps();
  /// Whether the scene came from a map, whose changes it then follows.
  bool is_imported() const { return map_.has_value(); }
  /// Brings back the import dialog for that map.
  void change_import();
  /// A map imported again as it was the last time, unless it was given roles. Anything else stays as it is.
  OpenedScene with_last_choices(OpenedScene opened) const;
  void export_map();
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
  struct FollowedMap {
    MapOrigin origin;
    /// To tell what has been tuned and edited since.
    Scene imported;
    /// Of its sources.
    std::vector<FileStamp> stamps;
  };

  void protect_changes(const std::function<void()>& then);
  void save_to(const std::filesystem::path& path, const std::function<void()>& then);
  void set_path(const std::filesystem::path& path);
  void drop_autosave();
  void offer(const std::shared_ptr<Autosave>& lost);
  void recover(const Autosave& lost);
  bool notice_change_on_disk();
  void reload();
  void replace_scene(std::string step_name, const Scene& fresh);
  void store_preferences();

  void open_map(OpenedScene opened, bool always_ask, const std::function<void()>& then);
  /// Remembers the choices, and keeps the rules that were tuned for another level of the same map.
  void adopt_map(OpenedScene opened);
  void follow(const OpenedScene& opened);
  /// In anything but the rules.
  bool edited_since_import();
  /// Tuned rules are not lost, so only other changes are asked about.
  void protect_map_changes(const std::function<void()>& then);
  Result<void> check_not_source(const std::filesystem::path& path) const;
  bool notice_change_of_map();
  void reload_map();

  Session& session_;
  Folders folders_;
  Preferences stored_preferences_;
  std::filesystem::path path_;
  std::string title_ = "untitled";
  std::vector<std::string> warnings_;
  bool had_comments_ = false;
  FileStamp stamp_;
  std::optional<FollowedMap> map_;
  std::unique_ptr<Autosave> autosave_;
  std::optional<unsigned> autosaved_revision_;
  double seconds_to_check_ = 0;
  bool has_quit_ = false;
};

}  // namespace shadowbox
