#include <fmt/format.h>
#include <algorithm>
#include <set>
#include "editor/panels/tiles/tile_panels.hpp"
#include "editor/view/theme.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

/// One tileset, as a grid: a sliced sheet as it is, and single pictures eight to a row.
class Palette {
 public:
  Palette(Widgets& ui, const TileParts& parts)
      : ui_(ui),
        parts_(parts),
        state_(parts.state),
        held_(parts.editing.scene().field.backdrop),
        content_(layers_of(parts.editing.scene().field)) {
    for (const Sheet& sheet : content_.sheets) {
      if (!sheet.name.empty() && std::ranges::count(names_, sheet.name) == 0 && names_.size() < most_tilesets)
        names_.emplace_back(sheet.name);
    }
    const bool has_new =
        std::exchange(state_.known_sheets, content_.sheets.size()) + 1 == content_.sheets.size();
    if (!names_.empty() && (has_new || std::ranges::count(names_, state_.tileset) == 0))
      choose(has_new ? names_.back() : names_[0]);
    for (std::uint32_t i = 0; i < content_.sheets.size() && !names_.empty(); ++i) {
      if (content_.sheets[i].name == state_.tileset) sheets_.push_back(i);
    }
    if (sheets_.empty()) return;
    if (has_new && parts.kit.holds_plain_walls() && parts.kit.mode != TileMode::eraser) hold_a_terrain();
    const Result<Vec2>& size = parts.images.size_of(sheet().image);
    const auto pictures = static_cast<std::int32_t>(sheets_.size());
    count_ = pictures > 1 ? Vec2{std::min(pictures, row_length), (pictures - 1) / row_length + 1}
                          : sheet().count_in(size ? *size : Vec2{});
    if (state_.block && !contains({{}, count_}, *state_.block)) state_.block.reset();
  }

  void show() {
    if (sheets_.empty()) {
      plain_button();
      return first_steps();
    }
    const Button add{.icon = icon::plus, .tip = "Add a tileset. You can also drop its image on the window"};
    const auto current = static_cast<std::size_t>(std::ranges::find(names_, state_.tileset) - names_.begin());
    if (const auto picked =
            ui_.choice("tileset", names_, current, Widgets::room() - ui_.width_of(add) - ui_.px(6)))
      return choose(names_[*picked]);
    ImGui::SameLine();
    if (ui_.button("add", add)) parts_.art.ask_for_tileset();
    plain_button();
    terrain_buttons();
    grid({Widgets::room(), std::max(ImGui::GetContentRegionAvail().y * 0.52, ui_.px(60))});
    ImGui::BeginChild("rows");
    std::vector<Swatch> picked;
    for (const std::optional<Swatch>& swatch : pattern_of(state_.block.value_or(Box{})).swatches) {
      if (swatch) picked.push_back(*swatch);
    }
    picked.empty()
        ? ui_.paragraph("Click a tile, or drag out a block, to paint with it and to say what it collides as.")
        : tile_rows(ui_, parts_, picked);
    if (sheets_.size() == 1) slicing_rows();
    ImGui::EndChild();
  }

 private:
  static constexpr std::int32_t row_length = 8;
  static constexpr std::size_t most_tilesets = 200;

  const Sheet& sheet() const { return content_.sheets[sheets_[0]]; }
  void choose(std::string_view name) {
    state_ = {.tileset = std::string(name), .known_sheets = state_.known_sheets};
  }

  /// So that the first stroke with a new tileset uses it, if it is ready to paint with.
  void hold_a_terrain() {
    for (const auto& [corner, traits] : sheet().traits) {
      if (!traits.terrain.empty()) return parts_.kit.hold_terrain(content_, sheets_[0], traits.terrain);
    }
  }

  void plain_button() {
    if (!ui_.button("plain", {.text = "Plain wall",
                              .tip = "Paint walls that need no tileset",
                              .lit = parts_.kit.holds_plain_walls(),
                              .width = sheets_.empty() ? std::max(Widgets::room(), 1.0) : 0}))
      return;
    parts_.kit.hold({});
    state_.block.reset();
  }

  void first_steps() {
    ui_.paragraph("To paint with tiles, drop a tileset's image on the window, or:", theme::text, Type::body);
    if (ui_.button("browse", {.text = "Choose an image…", .width = Widgets::room()}))
      parts_.art.browse_for_tileset();
    if (ui_.button("builtin", {.text = "Use the built-in tiles", .width = Widgets::room()}))
      parts_.art.add_tileset(std::string(builtin_tiles));
  }

  std::optional<Swatch> swatch_at(Vec2 cell) const {
    if (sheets_.size() == 1) return Swatch{sheets_[0], sheet().source_at(cell)};
    const auto index = static_cast<std::size_t>(cell.y) * row_length + static_cast<std::size_t>(cell.x);
    return index < sheets_.size()
               ? std::optional{Swatch{sheets_[index], content_.sheets[sheets_[index]].source_at({})}}
               : std::nullopt;
  }

  Pattern pattern_of(const Box& block) const {
    Pattern pattern{block.size()};
    for (Vec2 cell = block.min; cell.y < block.max.y; ++cell.y) {
      for (cell.x = block.min.x; cell.x < block.max.x; ++cell.x) pattern.swatches.push_back(swatch_at(cell));
    }
    return pattern;
  }

  void terrain_buttons() {
    std::set<std::string_view> terrains;
    for (const auto& [corner, traits] : sheet().traits) {
      if (!traits.terrain.empty() && terrains.size() < 12) terrains.insert(traits.terrain);
    }
    int number = 0;
    for (const std::string_view terrain : terrains) {
      // A click on an earlier button replaces the pattern.
      const Swatch* held = parts_.kit.joins_terrain ? parts_.kit.pattern.first() : nullptr;
      const Button look{.text = ui_.fitted(terrain, ui_.px(120)),
                        .tip = "Paint with this terrain, which chooses its own edges and corners   ( T )",
                        .lit = held != nullptr && held->sheet == sheets_[0] &&
                               sheet().traits_at(held->source.min).terrain == terrain};
      ImGui::SameLine();
      if (Widgets::room() < ui_.width_of(look)) ImGui::NewLine();
      if (!ui_.button(fmt::format("terrain{}", number++).c_str(), look)) continue;
      parts_.kit.hold_terrain(content_, sheets_[0], terrain);
      state_.block.reset();
    }
  }

  /// Where cells are in the palette's own pixels, which for a sliced sheet are its image's.
  Box place_of(const Box& cells) const {
    const Sheet lattice =
        sheets_.size() == 1
            ? Sheet{.tile_size = sheet().tile_size, .margin = sheet().margin, .spacing = sheet().spacing}
            : Sheet{.tile_size = {32, 32}, .spacing = 2};
    return {lattice.source_at(cells.min).min, lattice.source_at(cells.max - Vec2{1, 1}).max};
  }

  Vec2 cell_at(Point screen) const {
    const Point first = to_point(place_of({{}, {1, 1}}).min);
    const Point step = to_point(place_of({{1, 1}, {2, 2}}).min) - first;
    const Point at = state_.camera.to_field(screen) - first;
    const auto part = [&](Axis axis) {
      return static_cast<std::int32_t>(
          std::clamp<double>(std::floor(at[axis] / step[axis]), 0, std::max(count_[axis] - 1, 0)));
    };
    return {part(Axis::x), part(Axis::y)};
  }

  void take_pointer() {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
      state_.camera.zoom_at(to_point(io.MousePos), io.MouseWheel > 0 ? 1 : -1);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && !io.MouseDown[0])
      state_.camera.pan(to_point(io.MouseDelta));
    const Vec2 cell = cell_at(to_point(io.MousePos));
    if (ImGui::IsItemActivated() && io.MouseDown[0]) state_.drag_start = cell;
    if (!state_.drag_start) return;
    const Vec2 start = *state_.drag_start;
    constexpr std::int32_t widest = 64;
    state_.block =
        united(box_at(start, {1, 1}), box_at({std::clamp(cell.x, start.x - widest, start.x + widest),
                                              std::clamp(cell.y, start.y - widest, start.y + widest)},
                                             {1, 1}));
    state_.corners.reset();
    parts_.kit.hold(pattern_of(*state_.block));
    if (!io.MouseDown[0]) state_.drag_start.reset();
  }

  void draw_cell(Vec2 cell) {
    const auto swatch = swatch_at(cell);
    if (!swatch) return;
    const Sheet& own = content_.sheets[swatch->sheet];
    const Rect area = state_.camera.to_screen(place_of(box_at(cell, {1, 1})));
    const Point half =
        to_point(own.tile_size) * (area.size().x / std::max({own.tile_size.x, own.tile_size.y, 1}) / 2);
    if (sheets_.size() > 1)
      draw_swatch(parts_.host, parts_.images.find(own.image, own.color_key), swatch->source,
                  {area.centre() - half, area.centre() + half});
    Widgets::frame(area, theme::faded(theme::line, 0.35));
    if (const Role role = own.traits_at(swatch->source.min).role; role != Role::ignore) {
      const Rect mark{area.max - Point{ui_.px(4), ui_.px(4)}, area.max - Point{1, 1}};
      Widgets::fill(mark.grown(1), theme::line);
      Widgets::fill(mark, kind_of(role) == Kind::wall ? theme::white : row_of(kind_of(role)).color);
    }
  }

  void grid(Point size) {
    ImGui::InvisibleButton("grid", to_imgui(Point{std::max(size.x, 1.0), size.y}),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ui_.mark("grid");
    Camera& camera = state_.camera;
    const auto image = sheets_.size() == 1 ? parts_.images.find(sheet().image, sheet().color_key) : nullptr;
    const Box whole =
        image ? Box{{}, image->size} : place_of({{}, {std::max(count_.x, 1), std::max(count_.y, 1)}});
    const bool has_moved =
        std::exchange(camera.viewport, Widgets::last_item()).size() != Widgets::last_item().size();
    if (std::exchange(state_.fitted, sheet().image) != sheet().image || has_moved)
      camera.fit(to_rect(whole), ui_.px(3));
    if (count_.x > 0 && count_.y > 0) take_pointer();

    ImGui::PushClipRect(to_imgui(camera.viewport.min), to_imgui(camera.viewport.max), true);
    Widgets::fill(camera.viewport, theme::backdrop, ui_.px(4));
    Widgets::fill(camera.to_screen(whole), theme::control_hover);
    draw_swatch(parts_.host, image, whole, camera.to_screen(whole));
    const Box seen{cell_at(camera.viewport.min), cell_at(camera.viewport.max) + Vec2{1, 1}};
    const bool is_legible = count_.x > 0 && count_.y > 0 &&
                            camera.to_screen(place_of({{}, {1, 1}})).size().x >= ui_.px(7) &&
                            seen.size().y < 200;
    for (Vec2 cell = seen.min; is_legible && cell.y < seen.max.y; ++cell.y) {
      for (cell.x = seen.min.x; cell.x < seen.max.x; ++cell.x) draw_cell(cell);
    }
    for (int ring = 0; state_.block && ring < 3; ++ring)
      Widgets::frame(camera.to_screen(place_of(*state_.block)).grown(ring),
                     ring < 2 ? theme::white : theme::line);
    ImGui::PopClipRect();
  }

  void slicing_rows() {
    const auto is_used = [this](const Tile& tile) { return tile.sheet == sheets_[0]; };
    ImGui::PushID(static_cast<int>(sheets_[0]));
    const bool is_open = ui_.section("slicing", fmt::format("Slicing: {} × {} tiles", count_.x, count_.y),
                                     sheet().traits.empty() && std::ranges::none_of(content_.tiles, is_used));
    ImGui::PopID();
    if (!is_open) return;
    const auto slice = [this](const std::function<void(Sheet&)>& change) {
      parts_.editing.adjust("Slice the tileset",
                            [&](const Scene& scene) { return change_sheet(scene, sheets_[0], change); });
      parts_.kit.pattern = {};
      state_.block.reset();
    };
    const Vec2 size = sheet().tile_size;
    ui_.label("Tile size", "Tiles that are already painted keep their pictures.");
    if (const auto changed = ui_.pair("tile_size", {size.x, size.y}, {.min = 1, .max = max_image_side})) {
      // Most tiles are square, so the height follows the width until it is set.
      slice([&](Sheet& sliced) {
        changed->first == Axis::x&& size.x == size.y
            ? void(sliced.tile_size = {changed->second, changed->second})
            : void(sliced.tile_size[changed->first] = changed->second);
      });
    }
    ui_.label("Margin", "Round the edge of the image.");
    if (const auto margin = ui_.number("margin", sheet().margin, {.min = 0, .max = max_image_side}))
      slice([&](Sheet& sliced) { sliced.margin = *margin; });
    ui_.label("Spacing", "Between one tile and the next.");
    if (const auto spacing = ui_.number("spacing", sheet().spacing, {.min = 0, .max = max_image_side}))
      slice([&](Sheet& sliced) { sliced.spacing = *spacing; });
  }

  Widgets& ui_;
  const TileParts& parts_;
  PaletteState& state_;
  /// An edit replaces the scene's.
  Backdrop held_;
  const Backdrop::Content& content_;
  std::vector<std::string_view> names_;
  std::vector<std::uint32_t> sheets_;
  Vec2 count_;
};

}  // namespace

void palette_panel(Widgets& ui, const TileParts& parts) {
  const Widgets::Scope scope(ui, "palette");
  parts.kit.suit(layers_of(parts.editing.scene().field));
  brush_rows(ui, parts);
  Palette(ui, parts).show();
}

}  // namespace shadowbox
