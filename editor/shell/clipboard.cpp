#include "editor/shell/clipboard.hpp"

#include "core/io/key_script.hpp"
#include "core/io/saving.hpp"
#include "editor/document/operations.hpp"
#include "editor/view/extent.hpp"

#include <fmt/core.h>

namespace shadowbox {

void copy_selection(Editor& editor, const char* verb) {
  const Scene& scene = editor.editing.scene();
  const Result<void> named = check_paths({.bodies = copies_of(scene, editor.selection)}, {});
  editor.copied = {clipboard_text(scene, editor.selection), scene.field};
  editor.host.write_clipboard(editor.copied.text);
  editor.prompts.tell(std::string(verb) + ' ' + subject(scene, editor.selection) +
                          (named ? "" : ", but the art will be missing: " + named.error().message),
                      !named);
}

void paste_bodies(Editor& editor) {
  const std::string text = editor.host.read_clipboard();
  auto bodies = bodies_in_clipboard(text, editor.file.folder().string());
  if (!bodies) return editor.prompts.tell("Cannot paste the clipboard: " + bodies.error().message, true);
  if (bodies->empty()) return;
  const Field source = text == editor.copied.text ? editor.copied.field : Field{};
  relate_pasted(*bodies, layers_of(source), editor.editing.scene());
  Box bounds = extent_of(bodies->front(), bodies->front().position);
  for (const Body& body : *bodies) bounds = united(bounds, extent_of(body, body.position));
  // Under the pointer, or else beside the originals, by whole cells so that what was on the grid stays on it.
  const Camera& camera = editor.view.camera();
  const double cell = editor.preferences.grid;
  const Point target = editor.view.pointer.value_or(
      camera.visible().meets(to_rect(bounds)) ? to_rect(bounds).centre() + Point{cell, cell} : camera.centre);
  const Vec2 offset = to_pixel(rounded((target - to_rect(bounds).centre()) * (1 / cell)) * cell);
  const Edit edit = add_copies(editor.editing.scene(), *std::move(bodies), offset);
  editor.editing.change("Paste", edit);
  editor.selection = touched_by(edit);
}

void copy_key_script(Editor& editor) {
  const RunLog& log = editor.playback.timeline().log();
  editor.host.write_clipboard(key_script(editor.playback.keys()));
  editor.prompts.tell(fmt::format("Copied the keys of {}{}", counted(editor.playback.keys().size(), "tick"),
                                  log.edits.empty() ? "" : "; only a saved run holds the edits too"));
}

}  // namespace shadowbox
