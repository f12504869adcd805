#pragma once

#include "core/formats/roles.hpp"
#include "editor/document/prompts.hpp"
#include "editor/view/camera.hpp"
#include "editor/widgets/actions.hpp"

#include <filesystem>
#include <memory>
#include <set>
#include <tuple>
#include "editor/files/listing.hpp"
#include "editor/files/thumbnails.hpp"
#include "editor/widgets/pace.hpp"

namespace shadowbox {

struct BrowserState {
  bool open = false;
  std::filesystem::path folder;
  std::vector<FolderEntry> entries;
  std::string name;
  std::string error;
  unsigned refreshes = 0;
  bool all_files = false;
  bool wants_keyboard = false;
  /// Whether the list is to go back to its top.
  bool is_new_folder = false;
  /// What was typed, which the list is narrowed to, and the line of that list which the arrow keys are on.
  std::string filter;
  std::optional<std::size_t> line;
  /// The files that are chosen, when there is more than one.
  std::set<std::string> several;
};

struct ImportState {
  /// The level last clicked, and the last scrolled to.
  std::optional<std::size_t> level;
  std::optional<std::size_t> revealed;
  std::shared_ptr<const Image> preview;
  Camera camera;
  /// The draft's revision and the camera that the preview shows.
  std::tuple<unsigned, double, double, double> pictured;
  /// What is listed, and for which revision.
  std::optional<std::pair<unsigned, std::vector<Subject>>> all;
  struct Picked {
    Vec2 point;
    std::vector<Subject> subjects;
  };
  /// What was clicked in the preview, which is listed instead.
  std::optional<Picked> picked;
  std::optional<std::pair<Subject::Type, Role>> last_choice;
  bool places_player = false;
  /// Whether Import writes the project file.
  bool shares = true;
};

struct DialogState {
  BrowserState browser;
  Thumbnails thumbnails;
  ImportState import;
  bool help_open = false;
};

struct DialogParts {
  DialogState& state;
  Prompts& prompts;
  ImageStore& images;
  const Host& host;
  const Actions& actions;
  const std::filesystem::path& home;
  Alarm& alarm;
};

/// Whichever of a question and the four below is due.
void dialogs(Widgets& ui, const DialogParts& parts);

void file_browser(Widgets& ui, const DialogParts& parts);
void link_dialog(Widgets& ui, Prompts& prompts);
void import_dialog(Widgets& ui, ImportState& state, Prompts& prompts, ImageStore& images, const Host& host);
/// Returns whether it was closed.
bool help_window(Widgets& ui, const Actions& actions);

}  // namespace shadowbox
