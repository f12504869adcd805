// Each panel is one function, in the file of its name, that fills the current Dear ImGui window.
#pragma once

#include "editor/debugger/debugger.hpp"
#include "editor/document/problem_list.hpp"
#include "editor/files/art_chooser.hpp"
#include "editor/files/preferences.hpp"
#include "editor/panels/edit/body_rows.hpp"
#include "editor/tools/toolbox.hpp"
#include "editor/view/field_view.hpp"
#include "editor/widgets/pace.hpp"

namespace shadowbox {

/// The rules that the model reads, and what they amount to.
struct RuleParts {
  Editing& editing;
  Preferences& preferences;
  const OnShow& shown;
  const Actions& actions;
};
/// A script's parameters, and its file.
void script_rows(Widgets& ui, const RuleParts& parts);

void rules_panel(Widgets& ui, const RuleParts& parts);
/// A row for each of a group's rules that the model reads.
void rule_rows(Widgets& ui, const RuleParts& parts, Parameter::Group group);

struct SceneParts {
  Editing& editing;
  ArtChooser& art;
  Preferences& preferences;
  Prompts& prompts;
  const OnShow& shown;
  const OpenFile& file;
  const Actions& actions;
};
void scene_panel(Widgets& ui, const SceneParts& parts);
void lesson_rows(Widgets& ui, const SceneParts& parts);

struct ThingParts {
  std::string& search;
  const Editing& editing;
  Toolbox& tools;
  ImageStore& images;
  const Host& host;
  const Actions& actions;
};
void things_panel(Widgets& ui, const ThingParts& parts);

struct InspectorParts {
  BodyParts body;
  Selection& selection;
  Toolbox& tools;
  /// The type to show in place of the selection, or null. It lasts until the next change.
  const BodyType* type = nullptr;
};
/// Every property of the selection or of a type, for Edit mode.
void inspector(Widgets& ui, const InspectorParts& parts);
// These three are in type_rows.cpp.
void type_inspector(Widgets& ui, const InspectorParts& parts, std::string name);
/// Which type the selection has.
void type_row(Widgets& ui, const InspectorParts& parts);
/// What the selection overrides, or with no type, the button that makes one.
void override_rows(Widgets& ui, const InspectorParts& parts);

/// The player, and the selection or else the first pushable, for Debug mode.
void tuning_panel(Widgets& ui, const BodyParts& parts);

struct BodyListState {
  std::string search;
  /// The bodies listed, and the search and the scene's revision that they are for.
  std::vector<BodyIndex> listed;
  std::optional<std::pair<std::string, unsigned>> source;
  BodyId anchor = 0;
  BodyId revealed = 0;
};
struct BodyListParts {
  BodyListState& state;
  Editing& editing;
  Selection& selection;
  FieldView& view;
  /// A field of the inspector that is to get the keyboard.
  std::string& focus;
  bool editable = false;
};
void body_list(Widgets& ui, const BodyListParts& parts);

struct ProblemParts {
  Editing& editing;
  Debugger& debugger;
  Selection& selection;
  FieldView& view;
  const ProblemList& problems;
  const OpenFile& file;
  ArtChooser& art;
};
void problems_panel(Widgets& ui, const ProblemParts& parts);

void history_panel(Widgets& ui, Editing& editing);

struct SpriteState {
  enum class Pick : std::uint8_t { frame, collision_box, color_key, grid };

  Pick pick = Pick::frame;
  std::optional<Facing> facing;
  std::size_t frame = 0;
  /// The body and the image that all this is about.
  std::pair<BodyId, std::string> subject;
  /// The size of the image that the camera was last fitted to.
  Vec2 fitted;
  Camera camera;
  std::optional<Vec2> drag_start;
  /// With one, the frames are its and not a facing's.
  std::optional<Gait> gait;
  /// Of the grid that the sheet is sliced by.
  Vec2 cell{32, 32};
  /// Whether the rows are those of the whole art, and not of its frames.
  bool shows_options = false;
};

struct SpriteParts {
  SpriteState& state;
  Editing& editing;
  ArtChooser& art;
  ImageStore& images;
  Alarm& alarm;
  const Selection& selection;
  const Host& host;
};
void sprite_panel(Widgets& ui, const SpriteParts& parts);

/// A slider or a switch for a parameter of a script or of a linked game. Returns its new value.
std::optional<double> parameter_control(Widgets& ui, const ScriptParameter& parameter, double value);

}  // namespace shadowbox
