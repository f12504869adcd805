#include "editor/files/import_choices.hpp"
#include "editor/shell/actions/action_groups.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

void check_levels(Editor& e) {
  e.tab() = Tab::levels;
  e.levels.start(e.file.source(), e.preferences.search_budget(),
                 [config = e.folders.config](const std::string& source) -> Result<OpenedScene> {
                   auto opened = open_scene(source);
                   return opened ? with_last_choices(config, *std::move(opened)) : opened;
                 });
}

}  // namespace

std::vector<Action> proof_actions(Editor& e) {
  const auto start = [&e](void (BackgroundSearch::*search)(const Budget&)) {
    return [&e, search] {
      e.tab() = Tab::check;
      (e.searches.*search)(e.preferences.search_budget());
    };
  };
  const auto check = [&e, of_the_scene = start(&BackgroundSearch::start_check)] {
    if (!e.link.is_open()) return of_the_scene();
    e.tab() = Tab::check;
    e.game_hunt.start(e.preferences.hunt_seconds, e.preferences.search_budget());
  };
  return {
      {"check",
       "Check the level",
       {key::function(6)},
       with_panels,
       check,
       playable(e),
       {},
       icon::check,
       "Look for faults, a win, dead ends and pickups"},
      {"solve",
       "Solve",
       {key::function(7)},
       with_panels,
       start(&BackgroundSearch::start_solve),
       playable(e),
       {},
       icon::flag,
       "Find the fewest ticks to a win"},
      {.id = "live_check",
       .label = "Live check",
       .shortcut = {key::function(8)},
       .modes = only(Mode::edit),
       .run = [&e] { e.preferences.live_check = !e.preferences.live_check; },
       .checked = [&e] { return e.preferences.live_check; },
       .icon = icon::check,
       .help = "Show where the player can go, any soft-locks and what is out of reach, as you edit"},
      open_tab(e, "sweep", "Sweep parameters…", Tab::sweep),
      {.id = "check_levels",
       .label = "Check all levels",
       .modes = with_panels,
       .run = [&e] { check_levels(e); },
       .help = "Check every level of this game, as it is saved"},
  };
}

}  // namespace shadowbox
