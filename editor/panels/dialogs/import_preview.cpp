#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <memory>
#include <tuple>

#include "core/formats/level/subjects.hpp"
#include "editor/document/problems.hpp"
#include "editor/panels/dialogs/import_parts.hpp"
#include "editor/view/scenery.hpp"
#include "editor/view/tiles/layers.hpp"

namespace shadowbox {

namespace {

Color preview_color(const Body& body) {
  Role role = body.one_way ? Role::one_way : static_cast<Role>(body.kind);
  if (body.spring > 0) role = Role::spring;
  if (body.kind == Kind::wall && body.needs.any()) role = Role::door;
  return role_colors[static_cast<std::size_t>(role)];
}

/// The level, dimmed a little, with each body in the colour of its role.
DrawList preview_of(const Scene& scene, ImageStore& images, const Camera& camera, double scale) {
  DrawList list;
  list.clip = camera.viewport;
  Canvas canvas(list, camera, scale);
  TileBlocks blocks;
  draw_ground(canvas, scene.field, images);
  draw_layers(canvas, scene.field, images, blocks);
  if (scene.field.backdrop.content) list.rect(camera.viewport, theme::faded(theme::backdrop, 0.3));

  draw_bodies(canvas, simulate(World(scene))->now(), images);
  for (const Body& body : scene.bodies) {
    const Rect box = camera.to_screen(at_start(body).bounds());
    if (body.kind == Kind::player) list.outline(box.grown(3 * scale), canvas.bold(preview_color(body)));
    if (body.kind == Kind::label || !scene.field.backdrop.content || box.size().x + box.size().y < 8)
      continue;
    canvas.fill(at_start(body), theme::faded(preview_color(body), 0.25));
    canvas.outline(at_start(body), canvas.thin(preview_color(body)));
  }
  return list;
}

std::string census_of(const Scene& scene) {
  std::string text = fmt::format("{} x {} px", scene.field.size.x, scene.field.size.y);
  for (const Kind kind : {Kind::wall, Kind::crate, Kind::ball, Kind::goal, Kind::hazard, Kind::pickup,
                          Kind::ladder, Kind::decoration, Kind::label}) {
    const auto count = static_cast<std::size_t>(std::ranges::count(scene.bodies, kind, &Body::kind));
    if (count > 0) text += "  •  " + counted(count, name_of(kind));
  }
  return text;
}

/// Returns whether it changed the options.
bool take_click(const ImportParts& parts, Vec2 point) {
  ImportState& state = parts.state;
  ImportDraft& draft = parts.draft;
  if (std::exchange(state.places_player, false)) {
    const Body& player = *std::ranges::find(draft.opened.file.scene.bodies, Kind::player, &Body::kind);
    const Vec2 size = player.shape.bounds().size();
    draft.options.player_place = within_limits(point - Vec2{size.x / 2, size.y / 2});
    return true;
  }
  if (!draft.opened.map->contents.whole) draft.refresh();
  if (!draft.opened.map->contents.whole) return false;
  state.picked = {point, subjects_at(*draft.opened.map->contents.whole, point)};
  if (!ImGui::GetIO().KeyShift || !state.last_choice) return false;
  const auto alike = std::ranges::find(state.picked->subjects, state.last_choice->first, &Subject::type);
  if (alike == state.picked->subjects.end()) return false;
  draft.options.changes[alike->what] = state.last_choice->second;
  return true;
}

/// The wheel zooms, and a drag with another button than the left pans.
void steer(Camera& camera, Point pointer) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseWheel != 0) camera.zoom_at(pointer, io.MouseWheel > 0 ? 1 : -1);
  if (io.MouseDown[1] || io.MouseDown[2]) camera.pan(to_point(io.MouseDelta));
}

bool picture(Widgets& ui, const ImportParts& parts, Vec2 size) {
  ImportState& state = parts.state;
  const Scene& scene = parts.draft.opened.file.scene;
  Camera& camera = state.camera;
  if (!state.preview || state.preview->size != size) {
    camera = {{{}, to_point(size)}};
    camera.fit(to_rect(Box{{}, scene.field.size}), ui.px(6));
  }
  const std::tuple wanted{parts.draft.revision, camera.centre.x, camera.centre.y, camera.zoom};
  if (std::exchange(state.pictured, wanted) != wanted || !state.preview || state.preview->size != size) {
    auto image = parts.host.render(preview_of(scene, parts.images, camera, ui.scale()), size);
    state.preview =
        std::make_shared<const Image>(image ? *std::move(image) : Image{{1, 1}, {theme::backdrop}});
  }
  ImGui::Image(ImGuiPort::texture_id(parts.host.texture(state.preview)), to_imgui(to_point(size)));
  ui.mark("preview");
  const Rect area = Widgets::last_item();
  if (state.picked) {
    const Point at = area.min + camera.to_screen(to_point(state.picked->point) + Point{0.5, 0.5});
    if (area.contains(at)) Widgets::frame(Rect{at, at}.grown(ui.px(5)), theme::white, ui.px(5));
  }
  if (!ImGui::IsItemHovered()) return false;
  const Point pointer = to_point(ImGui::GetIO().MousePos) - area.min;
  steer(camera, pointer);
  if (!ImGui::IsMouseClicked(0) || parts.draft.opened.map->contents.subjects.empty()) return false;
  return take_click(parts, to_pixel(camera.to_field(pointer)));
}

}  // namespace

bool import_preview(Widgets& ui, const ImportParts& parts) {
  if (!parts.draft.error.empty()) {
    ui.paragraph(parts.draft.error, theme::touching, Type::body);
    return false;
  }
  const Scene& scene = parts.draft.opened.file.scene;
  const MapOrigin& map = *parts.draft.opened.map;
  std::vector<std::string> notes = map.notes;
  for (const Problem& missing : check_backdrop(scene.field.backdrop, parts.images))
    notes.push_back(missing.text);
  const std::vector<std::string> summary = map.contents.summary;
  const bool has_report = !map.contents.subjects.empty() || !notes.empty() || !summary.empty();
  ui.text(ui.fitted(parts.state.places_player ? "Click where the player is to start" : census_of(scene),
                    Widgets::room()),
          parts.state.places_player ? theme::touching : theme::muted);
  const Point room = to_point(ImGui::GetContentRegionAvail());
  const bool changed =
      picture(ui, parts, to_pixel({std::max(room.x, 1.0), std::max(room.y * (has_report ? 0.74 : 1), 1.0)}));
  if (!has_report) return changed;
  ImGui::BeginChild("report");
  // The commands are for a terminal. Here the list beside does the same.
  for (const std::string& line : summary)
    ui.paragraph(line.substr(0, line.rfind(": shadowbox ")), theme::text);
  if (notes.empty()) ui.paragraph("Nothing was skipped, rounded or approximated.");
  for (const std::string& note : notes) ui.paragraph("•  " + note);
  ImGui::EndChild();
  return changed;
}

}  // namespace shadowbox
