#include <fmt/format.h>
#include <algorithm>
#include "core/geometry/pieces.hpp"
#include "core/geometry/shape.hpp"
#include "core/scene/tiles/terrain.hpp"
#include "editor/panels/tiles/tile_panels.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {

namespace {

constexpr std::array<std::string_view, 6> shape_labels{"whole",      "slope, rising", "slope, falling",
                                                       "lower half", "upper half",    "drawn"};

std::vector<Piece> named_shape(std::size_t number, Vec2 size) {
  const auto slope = [&](Vec2 top) {
    return std::vector<Piece>{{{}, *Shape::polygon({top, size, {0, size.y}})}};
  };
  const Shape half = Shape::box({size.x, std::max(size.y / 2, 1)});
  if (number == 1 || number == 2) return slope({number == 1 ? size.x : 0, 0});
  if (number == 3 || number == 4) return {{{0, number == 3 ? size.y - half.bounds().max.y : 0}, half}};
  return {};
}

class TileRows {
 public:
  TileRows(Widgets& ui, const TileParts& parts, const std::vector<Swatch>& picked)
      : ui_(ui),
        parts_(parts),
        picked_(picked),
        held_(parts.editing.scene().field.backdrop),
        sheet_(held_.content->sheets[picked[0].sheet]),
        traits_(sheet_.traits_at(picked[0].source.min)) {}

  void show() {
    if (!ui_.section("tile",
                     picked_.size() == 1 ? "This tile" : fmt::format("These {} tiles", picked_.size())))
      return;
    const auto is_alike = [this](const Swatch& swatch) {
      return held_.content->sheets[swatch.sheet].traits_at(swatch.source.min).role == traits_.role;
    };
    const auto role =
        static_cast<std::size_t>(std::ranges::find(tile_roles, traits_.role) - tile_roles.begin());
    ui_.label("Collides as", "Painting it then paints the collision too, wherever it is used.");
    if (const auto chosen = ui_.choice("role", tile_role_labels,
                                       role < tile_roles.size() && std::ranges::all_of(picked_, is_alike)
                                           ? std::optional{role}
                                           : std::nullopt))
      change("Change what a tile collides as",
             [&](TileTraits& traits, Vec2) { traits.role = tile_roles[*chosen]; });
    shape_row();
    terrain_rows();
  }

 private:
  /// Single pictures are each a sheet, and an edit has one field, so those change a step at a time.
  void change(const std::string& name, const std::function<void(TileTraits&, Vec2 size)>& how) {
    for (std::size_t first = 0; first < picked_.size();) {
      const std::uint32_t sheet = picked_[first].sheet;
      parts_.editing.change(name, change_sheet(parts_.editing.scene(), sheet, [&](Sheet& changed) {
                              for (; first < picked_.size() && picked_[first].sheet == sheet; ++first)
                                how(changed.traits_for(picked_[first].source.min),
                                    picked_[first].source.size());
                            }));
    }
  }

  void shape_row() {
    std::optional<std::vector<Vec2>>& corners = parts_.state.corners;
    std::size_t shape = corners ? shape_labels.size() - 1 : 0;
    while (shape + 1 < shape_labels.size() && named_shape(shape, picked_[0].source.size()) != traits_.shapes)
      ++shape;
    ui_.label("Shape", "The part of the tile that collides. It turns with the tile.");
    if (const auto chosen = ui_.choice("shape", shape_labels, shape)) {
      corners = *chosen + 1 == shape_labels.size() ? std::optional{std::vector<Vec2>{}} : std::nullopt;
      if (!corners)
        change("Change a tile's shape",
               [&](TileTraits& traits, Vec2 size) { traits.shapes = named_shape(*chosen, size); });
    }
  }

  void add_corner(Vec2 corner) {
    std::vector<Vec2>& corners = *parts_.state.corners;
    corners.push_back(corner);
    const auto pieces = convex_pieces(corners);
    if (!pieces) return;
    change("Draw a tile's shape", [&](TileTraits& traits, Vec2) {
      traits.shapes.clear();
      for (const Shape& piece : *pieces) traits.shapes.push_back({{}, piece});
    });
  }

  /// The tile, large, with its shape. A click adds a corner to that, or else switches a side of its terrain.
  void close_up() {
    const Vec2 size = picked_[0].source.size();
    const double zoom = ui_.px(96) / std::max(size.x, size.y);
    const bool clicked =
        ImGui::InvisibleButton("close_up", to_imgui(to_point(size) * zoom + Point{ui_.px(12), ui_.px(12)}));
    ui_.mark("close_up");
    const Rect area = Widgets::last_item().grown(-ui_.px(6));
    const auto on_screen = [&](Vec2 point) { return area.min + to_point(point) * zoom; };
    Widgets::fill(area, theme::control_hover);
    draw_swatch(parts_.host, parts_.images.find(sheet_.image, sheet_.color_key), picked_[0].source, area);
    for (const Piece& piece : traits_.shapes) {
      const std::vector<Vec2> points = corners({&piece.shape, piece.position});
      for (std::size_t i = 0; i < points.size(); ++i)
        Widgets::line(on_screen(points[i]), on_screen(points[(i + 1) % points.size()]), theme::overlap,
                      ui_.px(2));
    }
    const Vec2 at = to_pixel((to_point(ImGui::GetIO().MousePos) - area.min) * (1 / zoom));
    if (const auto& drawn = parts_.state.corners) {
      for (const Vec2 corner : *drawn)
        Widgets::fill(Rect{on_screen(corner), on_screen(corner)}.grown(ui_.px(3)), theme::white);
      if (clicked && drawn->size() < max_polygon_points)
        add_corner({std::clamp(at.x, 0, size.x), std::clamp(at.y, 0, size.y)});
      return;
    }
    for (std::size_t bit = 0; bit < neighbours.size() && !traits_.terrain.empty(); ++bit) {
      const Point middle = area.centre() + scaled(to_point(neighbours[bit]), area.size() * (1.0 / 3));
      const Rect dot = Rect{middle, middle}.grown(ui_.px(5));
      Widgets::fill(dot.grown(1), theme::white, ui_.px(6));
      Widgets::fill(dot, (traits_.joins >> bit & 1U) != 0 ? theme::accent_bright : theme::line, ui_.px(5));
      if (clicked && dot.grown(ui_.px(9)).contains(to_point(ImGui::GetIO().MousePos)))
        change("Change where a tile joins",
               [bit](TileTraits& traits, Vec2) { traits.joins ^= static_cast<std::uint8_t>(1U << bit); });
    }
  }

  void terrain_rows() {
    const Box block = *parts_.state.block;
    if (picked_.size() == 1) {
      ui_.label("Terrain", "The name of the terrain that it is a part of, such as an inner corner.");
      if (const auto name = ui_.text_field("terrain", traits_.terrain, "none"))
        change("Change a tile's terrain", [&](TileTraits& traits, Vec2) { traits.terrain = trimmed(*name); });
    } else if (picked_.back().sheet == picked_[0].sheet &&
               ui_.button("make_terrain", {.text = "Make a terrain of this block",
                                           .tip = "Pick a box of 3 by 3: its corners, edges and middle. Or 4 "
                                                  "by 4, with a column, a row and a single tile round those",
                                           .width = Widgets::room()})) {
      std::string name;
      for (int number = 1; name.empty() || std::ranges::any_of(sheet_.traits,
                                                               [&](const auto& entry) {
                                                                 return entry.second.terrain == name;
                                                               });
           ++number)
        name = fmt::format("Terrain {}", number);
      parts_.editing.change(
          "Make a terrain", change_sheet(parts_.editing.scene(), picked_[0].sheet, [&](Sheet& sheet) {
            set_terrain(sheet, block, name);
            for (const Swatch& swatch : picked_) {
              if (Role& role = sheet.traits_for(swatch.source.min).role; role == Role::ignore)
                role = Role::wall;
            }
          }));
      parts_.kit.hold_terrain(layers_of(parts_.editing.scene().field), picked_[0].sheet, name);
    }
    if (picked_.size() > 1 && !parts_.state.corners) return;
    close_up();
    ImGui::SameLine();
    ui_.paragraph(parts_.state.corners
                      ? "Click each corner of the shape."
                      : (traits_.terrain.empty()
                             ? ""
                             : "Blue marks where the terrain runs on. Click a dot to switch it."));
  }

  Widgets& ui_;
  const TileParts& parts_;
  const std::vector<Swatch>& picked_;
  /// An edit replaces the scene's.
  Backdrop held_;
  const Sheet& sheet_;
  const TileTraits& traits_;
};

}  // namespace

void tile_rows(Widgets& ui, const TileParts& parts, const std::vector<Swatch>& picked) {
  TileRows(ui, parts, picked).show();
}

}  // namespace shadowbox
