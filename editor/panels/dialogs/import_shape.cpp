#include <algorithm>
#include <span>

#include "editor/panels/dialogs/import_parts.hpp"

namespace shadowbox {

namespace {

constexpr std::string_view by_neighbours_label = "Slopes that join their neighbours";

/// A small cell in the middle of `area`, filled between the corners.
void draw_cell_shape(Widgets& ui, const Rect& area, std::span<const Vec2> corners, Vec2 cell_size) {
  const Rect cell = Rect{area.centre(), area.centre()}.grown(ui.px(7));
  std::vector<ImVec2> points;
  for (const Vec2 corner : corners) {
    const Point part{std::clamp(1.0 * corner.x / cell_size.x, 0.0, 1.0),
                     std::clamp(1.0 * corner.y / cell_size.y, 0.0, 1.0)};
    points.push_back(to_imgui(cell.min + part * cell.size().x));
  }
  Widgets::fill(cell, theme::faded(theme::muted, 0.25));
  ImGui::GetWindowDrawList()->AddConvexPolyFilled(points.data(), static_cast<int>(points.size()),
                                                  ImGui::GetColorU32(to_imgui(theme::text)));
}

/// A hill, for a value whose slopes face both ways.
void draw_hill(Widgets& ui, const Rect& area) {
  draw_cell_shape(ui, area, std::array{Vec2{0, 2}, Vec2{1, 0}, Vec2{2, 2}}, {2, 2});
}

/// Returns whether it was clicked, and the square at its left that is for the picture.
std::pair<bool, Rect> shape_row(Widgets& ui, std::string_view id, std::string_view label, bool is_chosen) {
  const double height = Widgets::row_height();
  const bool clicked = ui.row(std::string(id).c_str(), is_chosen, {ui.px(260), height});
  const Rect area = Widgets::last_item();
  ui.draw_text(label, {area.min.x + height + ui.px(4), area.centre().y}, {0, 0.5}, theme::text);
  return {clicked, {area.min, area.min + Point{height, height}}};
}

/// The corners that were picked, which are none for the shape that the value has anyway.
std::optional<std::vector<Vec2>> shape_list(Widgets& ui, const ValueShape& shape, const CommonShape* chosen) {
  std::optional<std::vector<Vec2>> picked;
  if (shape.is_named_a_slope) {
    const auto [clicked, square] = shape_row(ui, "neighbours", by_neighbours_label, shape.corners.empty());
    draw_hill(ui, square);
    if (clicked) picked.emplace();
  }
  for (const CommonShape& common : common_shapes) {
    const auto [clicked, square] = shape_row(ui, common.id, common.label, &common == chosen);
    draw_cell_shape(ui, square, common.corners({2, 2}), {2, 2});
    const bool is_usual = &common == common_shapes.data() && !shape.is_named_a_slope;
    if (clicked) picked = is_usual ? std::vector<Vec2>{} : common.corners(shape.cell_size);
  }
  return picked;
}

/// Null for slopes that go by their neighbours, and for any other shape that the project file gives.
const CommonShape* common_shape_of(const ValueShape& shape) {
  if (shape.corners.empty()) return shape.is_named_a_slope ? nullptr : common_shapes.data();
  for (const CommonShape& common : common_shapes) {
    if (common.has(shape.corners, shape.cell_size)) return &common;
  }
  return nullptr;
}

}  // namespace

bool import_shape(Widgets& ui, const ImportParts& parts, const ValueShape& shape) {
  const Widgets::Scope scope(ui, "shape");
  const CommonShape* chosen = common_shape_of(shape);
  std::string tip = "Its shape: ";
  if (chosen != nullptr)
    tip += chosen->label;
  else
    tip += shape.corners.empty() ? by_neighbours_label : "As the project file gives it";
  if (ui.button("open", {.tip = tip, .width = Widgets::row_height()})) ImGui::OpenPopup("list");
  const Rect area = Widgets::last_item();
  if (chosen != nullptr)
    draw_cell_shape(ui, area, chosen->corners({2, 2}), {2, 2});
  else if (shape.corners.empty())
    draw_hill(ui, area);
  else
    draw_cell_shape(ui, area, shape.corners, shape.cell_size);

  std::optional<std::vector<Vec2>> picked;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(Point{ui.px(4), ui.px(4)}));
  if (ImGui::BeginPopup("list")) {
    picked = shape_list(ui, shape, chosen);
    if (picked || ui.pressed(key::escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  if (picked) parts.draft.options.shapes[shape.key] = *picked;
  return picked.has_value();
}

}  // namespace shadowbox
