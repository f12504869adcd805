// Each panel is one function, in the file of its name, that fills the current Dear ImGui window.
#pragma once

#include "editor/checking/background_search.hpp"
#include "editor/checking/game_hunt.hpp"
#include "editor/checking/level_list.hpp"
#include "editor/debugger/debugger.hpp"
#include "editor/files/opener.hpp"
#include "editor/files/saver.hpp"
#include "editor/view/field_view.hpp"
#include "editor/widgets/actions.hpp"

#include <array>

namespace shadowbox {

struct CheckParts {
  BackgroundSearch& searches;
  Debugger& debugger;
  FieldView& view;
  Preferences& preferences;
  Prompts& prompts;
  const Host& host;
  const Actions& actions;
  Editing& editing;
};

void check_panel(Widgets& ui, const CheckParts& parts);

/// The values of one setting in a sweep, in ten-thousandths. With no key it varies nothing.
struct SweepRange {
  std::string key;
  FineSpeed first = 0;
  FineSpeed last = 0;
  FineSpeed stride = fine_pixel;
};

struct SweepForm {
  std::array<SweepRange, 2> ranges;
  /// The cell last applied.
  std::optional<std::size_t> chosen;
  std::int32_t states = states_for_a_cell;
  /// 0 for faults, and then each requirement, and then all of them.
  std::size_t question = 0;
};

struct SweepParts {
  SweepForm& form;
  BackgroundSearch& searches;
  Editing& editing;
  Debugger& debugger;
  FieldView& view;
  Saver& saver;
  Prompts& prompts;
  const Selection& selection;
  const Preferences& preferences;
};

void sweep_panel(Widgets& ui, const SweepParts& parts);

void levels_panel(Widgets& ui, LevelList& levels, Opener& opener, const OpenFile& file,
                  const Actions& actions);

struct HuntParts {
  GameHunt& hunt;
  GameLink& link;
  FieldView& view;
  Preferences& preferences;
  Prompts& prompts;
  const Host& host;
  const Actions& actions;
};
/// The Check tab of a linked game.
void hunt_panel(Widgets& ui, const HuntParts& parts);

}  // namespace shadowbox
