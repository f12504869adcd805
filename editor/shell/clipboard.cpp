#include "editor/shell/clipboard.hpp"

#include "core/io/key_script.hpp"
#include "core/io/saving.hpp"
#include "editor/document/clips.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/pasting.hpp"
#include "editor/view/extent.hpp"

#include <fmt/core.h>

namespace shadowbox {

namespace {

Scene selected_clip(Editor& editor) {
  const Scene& scene = editor.editing.scene();
  const TileKit& kit = editor.tools.tiles;
  return has_selected_tiles(editor) ? clip_of_tiles(scene, kit.layer, *kit.selection)
                                    : clip_of(scene, editor.selection);
}

/// Round its bodies and its tiles. Absent if it has neither.
std::optional<Box> extent_of_clip(const Scene& clip) {
  std::optional<Box> bounds = tiled_area_of(clip);
  for (const Body& body : clip.bodies)
    bounds = united(bounds.value_or(extent_of(body, body.position)), extent_of(body, body.position));
  return bounds;
}

void add_clip(Editor& editor, const std::string& step, const Scene& clip, Vec2 offset) {
  const auto pasted = paste_clip(editor.editing.scene(), clip, offset);
  if (!pasted) return editor.prompts.tell(pasted.error().message, true);
  editor.editing.change(step, pasted->edit);
  if (!clip.bodies.empty() && editor.paints_tiles()) editor.tools.choose(ToolKind::select);
  editor.selection = pasted->bodies;
}

}  // namespace

bool has_selected_tiles(Editor& editor) {
  if (!editor.paints_tiles()) return false;
  editor.tools.tiles.suit(layers_of(editor.editing.scene().field));
  return editor.tools.tiles.selection.has_value();
}

std::string selected_things(Editor& editor) {
  return has_selected_tiles(editor) ? "tiles" : subject(editor.editing.scene(), editor.selection);
}

void copy_selection(Editor& editor, const char* verb) {
  const Scene clip = selected_clip(editor);
  const Result<void> named = check_paths({.field = clip.field, .bodies = clip.bodies}, {});
  editor.copied = {scene_json(clip), editor.editing.scene().field};
  editor.host.write_clipboard(editor.copied.text);
  editor.prompts.tell(std::string(verb) + ' ' + selected_things(editor) +
                          (named ? "" : ", but the art will be missing: " + named.error().message),
                      !named);
}

void paste_clipboard(Editor& editor) {
  const std::string text = editor.host.read_clipboard();
  const Scene& scene = editor.editing.scene();
  auto clip = parse_clip(text, editor.file.folder().string(), scene.types);
  if (!clip) return editor.prompts.tell("Cannot paste the clipboard: " + clip.error().message, true);
  const auto bounds = extent_of_clip(*clip);
  if (!bounds) return;
  const Field source = text == editor.copied.text ? editor.copied.field : Field{};
  relate_pasted(*clip, layers_of(source), scene);
  // Under the pointer, or else beside the originals, by whole cells so that what was on the grid stays on it.
  const Camera& camera = editor.view.camera();
  if (!editor.view.pointer && camera.visible().meets(to_rect(*bounds)))
    return add_clip(editor, "Paste", *clip, offset_beside(scene, *clip, editor.preferences.grid));
  const double cell = tiled_area_of(*clip) ? 1 : editor.preferences.grid;
  const Point way = editor.view.pointer.value_or(camera.centre) - to_rect(*bounds).centre();
  add_clip(editor, "Paste", *clip, to_pixel(rounded(way * (1 / cell)) * cell));
}

void duplicate_selection(Editor& editor) {
  const Scene clip = selected_clip(editor);
  add_clip(editor, "Duplicate " + selected_things(editor), clip,
           offset_beside(editor.editing.scene(), clip, editor.preferences.grid));
}

void copy_key_script(Editor& editor) {
  const RunLog& log = editor.playback.timeline().log();
  editor.host.write_clipboard(key_script(editor.playback.keys()));
  editor.prompts.tell(fmt::format("Copied the keys of {}{}", counted(editor.playback.keys().size(), "tick"),
                                  log.edits.empty() ? "" : "; only a saved run holds the edits too"));
}

}  // namespace shadowbox
