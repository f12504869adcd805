// Taking up each built-in thing, and making and sharing types.
#include <algorithm>

#include "editor/document/operations.hpp"
#include "editor/document/type_edits.hpp"
#include "editor/shell/actions/action_groups.hpp"

namespace shadowbox {
namespace {

bool can_make_type(const Editor& e) {
  const std::vector<const Body*> bodies = e.selection.bodies(e.editing.scene());
  return !bodies.empty() && std::ranges::none_of(bodies, is_made_of_tiles);
}

void make_type_of_selection(Editor& e) {
  const Edit edit = make_type(e.editing.scene(), e.selection);
  if (!edit.types) return e.prompts.tell("No type was made: a scene may have 10,000", true);
  e.editing.change("Make the type " + edit.types->back().name, edit);
  e.show_new_type(edit.types->back().name);
}

}  // namespace

std::vector<Action> thing_actions(Editor& e) {
  std::vector<Action> actions;
  for (const BuiltInThing& thing : built_in_things()) {
    actions.push_back({.id = thing.id,
                       .label = thing.label,
                       .shortcut = {thing.key},
                       .modes = in_editing,
                       .run = [&e, &thing] { e.tools.hold({&thing}); },
                       .checked = [&e, &thing] { return e.tools.holds({&thing}); },
                       .help = thing.help});
  }
  const auto has_type = [&e] { return e.inspected_type() != nullptr; };
  actions.insert(
      actions.end(),
      {{.id = "make_type",
        .label = "Make a type of this",
        .shortcut = ctrl('T'),
        .modes = in_editing,
        .run = [&e] { make_type_of_selection(e); },
        .enabled = [&e] { return can_make_type(e); },
        .help = "Put it in the palette, to place more of it and to change them all at once"},
       {.id = "new_type",
        .label = "New type from art…",
        .modes = in_editing,
        .run = [&e] { e.art.browse_for_type([&e](const auto& paths) { e.add_type_from(paths); }); }},
       {.id = "type_art",
        .label = "Choose the type's art…",
        .modes = in_editing,
        .run =
            [&e] {
              e.art.browse_for_type([&e, name = e.inspected_type()->name](const auto& paths) {
                e.art.dress_type(name, paths);
              });
            },
        .enabled = has_type},
       {.id = "share_type",
        .label = "Keep the type for the whole game",
        .modes = in_editing,
        .run = [&e] { e.opener.share_type(e.inspected_type()->name); },
        .enabled = [&e,
                    has_type] { return has_type() && e.file.map && !e.file.map->origin.contents.has_rules; },
        .help = "Put this type in the project file beside the maps, so that its class means this in every "
                "level"}});
  return actions;
}

}  // namespace shadowbox
