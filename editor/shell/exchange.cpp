// What comes into the workbench and goes out of it: images, the clipboard and exports.

#include "editor/shell/editor.hpp"

#include <fmt/core.h>

#include "core/io/key_script.hpp"
#include "core/io/trace.hpp"
#include "core/platform/files.hpp"
#include "editor/document/operations.hpp"
#include "editor/view/extent.hpp"
#include "editor/view/overlays/rulers.hpp"
#include "editor/view/picture.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> image_extensions{".png", ".bmp", ".jpg", ".jpeg"};

}  // namespace

void Editor::take_dropped(const std::string& path) {
  if (std::ranges::count(image_extensions, lower_case(fs::path(path).extension().string())) == 0)
    return desk.open(path);
  if (!play_only) session.selection.empty() ? set_background(path) : set_art(path);
}

void Editor::choose_image(const std::function<void(const std::string&)>& take) {
  session.prompts.file_request = {"Choose an image", image_extensions, desk.folder(), "",
                                  [take](const fs::path& path) { take(path.string()); }};
}

void Editor::set_art(const std::string& image) {
  const std::string source = real_path(image).string();
  if (const auto& size = session.images.size_of(source); !size)
    return session.prompts.alert("The image cannot be used", size.error().message);
  session.change("Set the art of " + subject(session.scene(), session.selection),
                 change_bodies(session.scene(), session.selection, [&](Body& body) {
                   if (body.kind != Kind::label) body.art = {.image = source, .unknown = body.art.unknown};
                 }));
  panels.tab = Tab::sprite;
}

void Editor::set_background(const std::string& image) {
  Field field = session.scene().field;
  field.background = image.empty() || image.starts_with(builtin_prefix) ? image : real_path(image).string();
  if (!image.empty() && !session.images.size_of(field.background)) {
    return session.prompts.alert("The image cannot be used",
                                 session.images.size_of(field.background).error().message);
  }
  session.change("Set the background", {.field = field});
}

void Editor::copy() {
  host.write_clipboard(clipboard_text(session.scene(), session.selection));
  session.prompts.tell("Copied " + subject(session.scene(), session.selection));
}

void Editor::paste() {
  auto bodies = bodies_in_clipboard(host.read_clipboard(), desk.folder().string());
  if (!bodies) return session.prompts.tell("Cannot paste the clipboard: " + bodies.error().message, true);
  if (bodies->empty()) return;
  Box bounds = extent_of(bodies->front(), bodies->front().position);
  for (const Body& body : *bodies) bounds = united(bounds, extent_of(body, body.position));
  // Under the pointer, or else beside the originals, by whole cells so that what was on the grid stays on it.
  const double cell = preferences().grid;
  const Point target = panels.pointer.value_or(
      camera.visible().meets(to_rect(bounds)) ? to_rect(bounds).centre() + Point{cell, cell} : camera.centre);
  const Vec2 offset = to_pixel(rounded((target - to_rect(bounds).centre()) * (1 / cell)) * cell);
  add("Paste", add_copies(session.scene(), *std::move(bodies), offset));
}

void Editor::add(std::string name, const Edit& edit) {
  session.change(std::move(name), edit);
  session.selection = touched_by(edit);
}

void Editor::save_run() {
  desk.export_file("run", ".run.json", [this](const fs::path& path) {
    Timeline timeline = session.playback().timeline();
    return save_scene(path, timeline.start()->scene(), SavedRun{timeline.log(), outcome_of(timeline)});
  });
}

void Editor::copy_key_script() {
  const Timeline& timeline = session.playback().timeline();
  host.write_clipboard(key_script(timeline.log().keys));
  session.prompts.tell(
      fmt::format("Copied the keys of {}{}", counted(timeline.length(), "tick"),
                  timeline.log().edits.empty() ? "" : "; only a saved run holds the edits too"));
}

void Editor::export_trace() {
  desk.export_file("trace", "-trace.csv", [this](const fs::path& path) {
    Timeline timeline = session.playback().timeline();
    std::string csv;
    write_trace(timeline, {TraceFormat::csv}, [&](std::string_view lines) { csv += lines; });
    return write_file(path, csv);
  });
}

void Editor::export_view() {
  desk.export_file("view", ".png", [this](const fs::path& path) -> Result<void> {
    const Rect area{{}, view_area.size()};
    Camera moved = camera;
    moved.viewport = inside_rulers(area, scale);
    const auto image =
        host.render(field_picture(session, preferences(), moved, area, scale), to_pixel(area.max));
    return image ? save_png(path, *image) : image.error();
  });
}

}  // namespace shadowbox
