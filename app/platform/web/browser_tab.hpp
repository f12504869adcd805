#pragma once

#include <set>

#include "app/platform/web/stored_files.hpp"
#include "app/window/drawing.hpp"
#include "editor/document/deadline.hpp"

namespace shadowbox {

/// The editor in a browser's tab.
class BrowserTab {
 public:
  /// `address` is the page's own, with nothing after a #.
  BrowserTab(StoredFiles& files, std::string address);

  /// Opens the link in the address, or with none goes on where this tab was before a reload.
  void begin(std::string_view fragment, const std::string& source, const std::string& autosave, Mode mode);
  void follow_link(std::string_view fragment);
  void take_arrivals(const std::filesystem::path& inbox);
  /// For when the tab may be about to go.
  void keep_work();
  void push(InputEvent event) { ui_.push(std::move(event)); }
  /// Draws a frame if one is due. Returns how many seconds it may then sleep if no event comes.
  double turn(Vec2 size, double scale, bool is_damaged);
  std::string report() const;

  /// What the page last saw copied or pasted.
  std::string clipboard;

 private:
  Host make_host(std::string address);
  Editor& editor() { return ui_.editor; }
  /// The page's own editor lies over the lines of the Source panel.
  void place_script_editor();
  /// Tells the page what a reload should open.
  void note_place();
  void store_files();

  StoredFiles& files_;
  Renderer renderer_{"#version 300 es\nprecision highp float;\n"};
  EditorFrame ui_;
  Stopwatch clock_;
  double turned_at_ = 0;
  double stored_at_ = 0;
  std::size_t frames_ = 0;
  /// What the user has saved in this turn.
  std::set<std::filesystem::path> saved_;
  /// Whether the user's files may have changed since they were stored.
  bool files_may_differ_ = false;
  /// What follows the # in the page's address.
  std::string address_;
  /// The scene's script when it was opened, and which opening that was.
  std::shared_ptr<const Script::Code> first_script_;
  unsigned opening_ = 0;
};

}  // namespace shadowbox
