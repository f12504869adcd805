#include "editor/panels/check/heat_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace shadowbox {
namespace {

void draw_cell(Widgets& ui, const Rect& area, Soundness soundness) {
  static constexpr std::array colors{theme::groove,       theme::x_axis, theme::apart, theme::fault,
                                     theme::slanted_axis, theme::muted,  theme::apart, theme::y_axis};
  static constexpr std::array symbols{"", "S", "W", "F", "–", "?", "+", "×"};
  const auto index = static_cast<std::size_t>(soundness);
  const double side = std::min(area.size().x, area.size().y);
  Widgets::fill({area.min, side > 4 ? area.max - Point{1, 1} : area.max}, colors[index],
                side > ui.px(12) ? ui.px(2) : 0);
  if (side >= ui.px(10))
    ui.draw_text(symbols[index], area.centre(), {0.5, 0.5}, theme::backdrop, Type::small);
}

void legend(Widgets& ui, const ParameterSweep& sweep) {
  for (const Soundness soundness : sweep.possible_answers()) {
    const auto count = std::ranges::count(sweep.cells, soundness, &SweepCell::soundness);
    if (count == 0) continue;
    Widgets::space({ui.px(16), ui.px(16)});
    draw_cell(ui, Widgets::last_item(), soundness);
    ImGui::SameLine();
    ui.paragraph(fmt::format("{} {}", count, name_of(soundness)), theme::text);
    ImGui::SameLine(0, static_cast<float>(ui.px(14)));
  }
  ui.paragraph("Click a cell to apply it.");
}

double widest(Widgets& ui, const Variation& variation) {
  return ui.measure(std::ranges::max(variation.values, {}, &std::string::size), Type::small).x;
}

/// As many of the values as have room, beside the grid's columns or rows.
void draw_scale(Widgets& ui, const Variation& variation, const Rect& grid, Axis axis) {
  const double side = grid.size()[axis] / static_cast<double>(variation.values.size());
  const double needed = axis == Axis::x ? widest(ui, variation) + ui.px(6) : ui.px(13);
  const auto stride = static_cast<std::size_t>(std::ceil(needed / side));
  for (std::size_t i = 0; i < variation.values.size(); i += stride) {
    const Point at = on_axis(axis, grid.min[axis] + (static_cast<double>(i) + 0.5) * side,
                             grid.min[across(axis)] - ui.px(axis == Axis::x ? 2 : 5));
    ui.draw_text(variation.values[i], at, on_axis(axis, 0.5, 1), theme::muted, Type::small);
  }
}

}  // namespace

std::optional<std::size_t> heat_map(Widgets& ui, const ParameterSweep& sweep,
                                    std::optional<std::size_t> chosen) {
  legend(ui, sweep);
  const std::size_t columns = sweep.columns();
  const std::size_t rows = sweep.cells.size() / columns;
  const Point count{static_cast<double>(columns), static_cast<double>(rows)};
  const Variation* down = sweep.variations.size() > 1 ? &sweep.variations[1] : nullptr;
  const std::string across_name = ui.fitted(sweep.variations[0].key, ui.px(110), Type::small) + " →";
  const std::string down_name = down != nullptr ? ui.fitted(down->key, ui.px(110), Type::small) + " ↓" : "";
  const double names = std::max(ui.measure(across_name, Type::small).x, ui.measure(down_name, Type::small).x);
  const Point margin{names + ui.px(12) + (down != nullptr ? widest(ui, *down) : 0), ui.px(17)};
  const Point corner = Widgets::cursor();
  const Point room = to_point(ImGui::GetContentRegionAvail()) - margin;
  if (room.x < 1 || room.y < 1) return std::nullopt;
  const Point side{std::min(room.x / count.x, ui.px(56)), std::min(room.y / count.y, ui.px(30))};
  const Rect grid{corner + margin, corner + margin + Point{side.x * count.x, side.y * count.y}};
  ui.draw_text(across_name, corner, {}, theme::text, Type::small);
  ui.draw_text(down_name, corner + Point{0, margin.y + ui.px(2)}, {}, theme::text, Type::small);
  draw_scale(ui, sweep.variations[0], grid, Axis::x);
  if (down != nullptr) draw_scale(ui, *down, grid, Axis::y);

  ImGui::SetCursorScreenPos(to_imgui(grid.min));
  const bool clicked = ImGui::InvisibleButton("cells", to_imgui(grid.size()));
  ui.mark("cells");
  std::optional<std::size_t> hovered;
  for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
    const std::size_t row = cell / columns;
    const Point start =
        grid.min + Point{static_cast<double>(cell % columns) * side.x, static_cast<double>(row) * side.y};
    const Rect area{start, start + side};
    draw_cell(ui, area, sweep.cells[cell].soundness);
    if (ImGui::IsItemHovered() && area.contains(to_point(ImGui::GetIO().MousePos))) hovered = cell;
    if (hovered == cell || chosen == cell) Widgets::frame(area, theme::white);
    if (chosen == cell) Widgets::frame(area.grown(-1), theme::backdrop);
  }
  if (hovered) ui.tip(sweep.description(*hovered));
  return clicked ? hovered : std::nullopt;
}

}  // namespace shadowbox
