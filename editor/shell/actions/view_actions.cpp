#include <algorithm>
#include "editor/shell/actions/action_groups.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

Action toggle(const char* id, const char* label, Shortcut shortcut, bool& flag) {
  return {id, label, shortcut, with_panels, [&flag] { flag = !flag; }, {}, [&flag] { return flag; }};
}

}  // namespace

std::vector<Action> view_actions(Editor& e) {
  Preferences& preferences = e.preferences;
  const auto zoom = [&e](int steps) {
    return [&e, steps] { e.view.zoom_at(e.view.camera().viewport.centre(), steps); };
  };
  const auto rescale = [&preferences](int by) {
    return [&preferences, by] { preferences.ui_scale = std::clamp(preferences.ui_scale + by, 75, 300); };
  };
  // Edit and Debug each have their own switch.
  const auto projects = [&e]() -> bool& {
    return e.mode() == Mode::edit ? e.preferences.projects_while_editing : e.preferences.show_projections;
  };
  return {
      {"fit", "Fit the field", {'F'}, with_panels, [&e] { e.view.fit(); }, {}, {}, icon::fit},
      {"close_in",
       "Zoom to the pair",
       {'Z'},
       with_panels,
       [&e] { e.view.close_in(); },
       [&e] { return e.shown.pair().has_value(); }},
      {"zoom_in", "Zoom in", {'='}, with_panels, zoom(1), {}, {}, icon::plus, "", true, {'+'}},
      {"zoom_out", "Zoom out", {'-'}, with_panels, zoom(-1), {}, {}, icon::minus, "", true},
      {"actual_size", "Actual size", {'0'}, with_panels, [&e] { e.view.actual_size(); }},
      {"projections",
       "Projections",
       {'X'},
       with_panels,
       [projects] { projects() = !projects(); },
       {},
       [projects] { return projects(); }},
      toggle("outlines", "Outlines", {'O'}, preferences.show_outlines),
      toggle("jump_arc", "Jump arc", {}, preferences.show_jump),
      toggle("grid", "Grid, while editing", {'G'}, preferences.show_grid),
      toggle("snap_grid", "Snap to the grid", shift('G'), preferences.snap_to_grid),
      toggle("snap_bodies", "Snap to bodies", {}, preferences.snap_to_bodies),
      toggle("smooth", "Smooth between ticks in play", {}, preferences.smooth_play),
      toggle("seconds", "Speeds in pixels a second", {}, preferences.speeds_by_the_second),
      open_tab(e, "performance", "Performance", Tab::performance),
      {"larger", "Larger interface", ctrl('='), with_panels, rescale(25), {}, {}, "", "", false, ctrl('+')},
      {"smaller", "Smaller interface", ctrl('-'), with_panels, rescale(-25)},
      toggle("welcome", "Things to try", {}, preferences.show_welcome),
      {"help", "Shortcuts", {key::f1}, with_panels, [&e] { e.dialog_state.help_open = true; }},
  };
}

}  // namespace shadowbox
