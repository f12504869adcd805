#pragma once

#include "editor/checking/game_hunt.hpp"
#include "editor/checking/level_list.hpp"
#include "editor/debugger/recording_viewer.hpp"
#include "editor/files/arrivals.hpp"
#include "editor/files/map_saver.hpp"
#include "editor/files/preference_store.hpp"
#include "editor/files/recovery.hpp"
#include "editor/files/script_keeper.hpp"
#include "editor/files/watcher.hpp"
#include "editor/lab/learning.hpp"
#include "editor/panels/dialogs/dialogs.hpp"
#include "editor/shell/panel_state.hpp"
#include "editor/tools/toolbox.hpp"
#include "editor/view/field_painter.hpp"

namespace shadowbox {

/// Owns the parts of the editor and wires them together. Only the shell sees it: a panel is handed the parts
/// that it uses.
struct Editor {
  Editor(Host window, Folders user_folders);

  /// Lets time pass for the run and the searches, and keeps what matters in view.
  void update(double seconds);
  /// Autosaves, stores the preferences and looks for files changed by others, every so often. Returns whether
  /// the user has something new to see.
  bool tend_files(double seconds);
  /// Opens a scene, plays by a script, or gives images to the selection or else the palette or the
  /// background.
  void take_dropped(const std::vector<std::filesystem::path>& paths);
  /// In a page: takes in the files that have come from the user's computer to this folder.
  void take_arrivals(const std::filesystem::path& inbox);
  /// Whether the run on show is of the scene, and not of another program.
  bool can_edit() const { return playback.cursor().abilities().can_be_edited; }
  void open_recording(const std::string& source, RecordingOptions options = {}, bool follows = false);
  /// Asks for its command, and links it.
  void ask_for_a_game();
  void link_game(LinkRequest request);
  /// Puts a scene or a map under the recording or the linked game.
  void lay_recording_over(const std::string& source);
  void quit();

  bool paints_tiles() const { return mode() == Mode::edit && tools.kind() == ToolKind::paint; }
  /// The type that is in hand while nothing is selected. Null if there is none.
  const BodyType* inspected_type() const;
  /// Takes up a type that has just been added, for the user to name.
  void show_new_type(const std::string& name);
  /// Adds a type that wears these images and folders.
  void add_type_from(const std::vector<std::filesystem::path>& paths);
  Mode mode() const { return debugger.mode(); }
  /// Edit and Debug each have their own.
  Tab& tab() { return mode() == Mode::edit ? edit_tab : debug_tab; }

  Host host;
  Folders folders;
  PreferenceStore preference_store{folders.config};
  Preferences& preferences = preference_store.values;
  Prompts prompts;
  ImageStore images;

  Editing editing{prompts};
  Selection selection;
  ProblemList problems{editing, images};

  Playback playback{editing.start().world};
  WhatIf what_if{editing, playback, prompts};
  Debugger debugger{editing, playback, what_if, selection, prompts};
  OnShow shown{editing, playback.cursor(), debugger.mode(), selection};
  BackgroundSearch searches{editing};

  LevelList levels;
  RecordingViewer viewer{playback, selection, prompts};
  GameLink link{playback, what_if, selection, prompts};
  GameHunt game_hunt{link};
  OpenFile file;
  Autosaver autosaver{editing, what_if, file, folders.state};
  Saver saver{editing, playback, what_if, file, autosaver, preferences, prompts};
  Opener opener{{editing, debugger, what_if, problems, file, saver, autosaver, preferences, prompts},
                folders.config};
  Watcher watcher{editing, what_if, selection, file, prompts};
  Recovery recovery{editing, debugger, file, opener, saver, autosaver, prompts};
  MapSaver map_saver{editing, file, saver, prompts, folders.config};
  ScriptKeeper scripts{{editing, playback, what_if, saver, file, prompts, host.edit_text}};
  ArtChooser art{editing, selection, images, file, preferences, prompts};

  Arrivals arrivals{
      prompts, folders.home, [this](bool folder) { host.page->choose_files(folder); },
      [this] { return files_used(editing.scene(), {}, file.map ? &file.map->origin : nullptr); }};

  Learning learning{preferences, prompts};

  FieldView view{shown};
  FieldPainter painter{shown, what_if, searches, preferences, images};
  Toolbox tools{editing, playback, shown, selection, preferences, prompts};

  /// What was last put on the clipboard, and the field whose layers and objects its bodies refer to.
  struct Copied {
    std::string text;
    Field field;
  } copied;

  Actions actions;
  PanelState panels;
  DialogState dialog_state;
  Tab edit_tab = Tab::none;
  /// Whether the left column lists the bodies, in place of the palette.
  bool lists_bodies = false;
  Tab debug_tab = Tab::timeline;
  std::size_t preset_group = 0;
  FrameTimes frame_times;
  Alarm alarm;
  double scale = 1;
  /// Only the game is on offer, and leaving it quits.
  bool play_only = false;
  bool has_quit = false;

 private:
  void follow_the_game();
  /// Images and folders.
  void take_dropped_art(const std::vector<std::filesystem::path>& paths);
  void follow_overlaps();

  unsigned openings_ = 0;
  double seconds_to_tend_ = 0;
};

}  // namespace shadowbox
