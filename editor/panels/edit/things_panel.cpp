// The palette of things to place: the built-in ones, and then the scene's types.
#include <fmt/core.h>

#include <algorithm>

#include "core/scene/body_types.hpp"
#include "editor/document/sprites.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/widgets/icons.hpp"
#include "editor/widgets/swatch.hpp"

namespace shadowbox {
namespace {

/// With more types than this, there is a field to search them by.
constexpr std::size_t few_types = 12;

/// As large as fits, and a whole number of times its size if that is any larger.
Rect fitted_picture(Point size, const Rect& room) {
  double zoom = std::min(room.size().x / size.x, room.size().y / size.y);
  if (zoom > 1) zoom = std::floor(zoom);
  const Point corner = rounded(room.centre() - size * (zoom / 2));
  return {corner, corner + size * zoom};
}

void draw_thing(Widgets& ui, const ThingParts& parts, Body body, const Rect& room) {
  if (body.art.image == no_art) body.art = {};
  if (body.kind == Kind::goal && body.art.image.empty() && traits_of(parts.editing.scene().rules.model).jumps)
    body.art.image = flag_image;
  const Art art = art_of(body);
  const auto own = is_shaped(body.kind) ? parts.images.find(art.image, art.color_key) : nullptr;
  if (!own) return ui.draw_text(row_of(body.kind).icon, room.centre(), {0.5, 0.5}, theme::text, Type::strong);
  const ShownFrame frame = shown_frame(art, body.kind, {.facing = Facing::right}, own->size);
  const auto image = parts.images.find(*frame.image, art.color_key);
  if (image) draw_swatch(parts.host, image, frame.rect, fitted_picture(to_point(frame.rect.size()), room));
}

/// Lays tiles out in rows, as many to a row as fit.
class ThingGrid {
 public:
  explicit ThingGrid(Widgets& ui)
      : ui_(ui),
        columns_(std::max(static_cast<std::size_t>(Widgets::room() / ui.px(54)), std::size_t{1})),
        size_{std::floor(Widgets::room() / static_cast<double>(columns_)), ui.px(52)} {}

  /// Calls `tile(i)` for those of `count` that are in view.
  template <class Tile>
  void show(std::size_t count, Tile tile) const {
    rows_in_view((count + columns_ - 1) / columns_, size_.y, [&](std::size_t row) {
      for (std::size_t i = row * columns_; i < std::min(count, (row + 1) * columns_); ++i) {
        if (i > row * columns_) ImGui::SameLine();
        tile(i);
      }
    });
  }

  /// Returns whether it was clicked. The picture goes in `picture_room()`.
  bool tile(const char* id, std::string_view name, bool is_held, std::string_view tip) const {
    const bool clicked = ui_.row(id, is_held, size_);
    const Rect area = Widgets::last_item();
    ui_.draw_text(ui_.fitted(name, size_.x + ui_.px(2), Type::small),
                  {area.centre().x, area.max.y - ui_.px(2)}, {0.5, 1}, is_held ? theme::text : theme::muted,
                  Type::small);
    room_ = {area.min + Point{ui_.px(6), ui_.px(3)}, {area.max.x - ui_.px(6), area.min.y + ui_.px(35)}};
    ui_.tip(tip);
    return clicked;
  }
  const Rect& picture_room() const { return room_; }

 private:
  Widgets& ui_;
  std::size_t columns_;
  Point size_;
  mutable Rect room_;
};

void built_in_tiles(Widgets& ui, const ThingParts& parts) {
  const Scene& scene = parts.editing.scene();
  std::vector<const BuiltInThing*> things;
  for (const BuiltInThing& thing : built_in_things()) {
    if (thing.suits(scene.rules.model)) things.push_back(&thing);
  }
  const ThingGrid grid(ui);
  // Only the rules say how a thing looks, and a scene may have a million bodies to look through.
  const Scene bare{.rules = scene.rules};
  grid.show(things.size(), [&](std::size_t i) {
    const Action& action = parts.actions[things[i]->id];
    if (grid.tile(things[i]->id, action.label, action.checked(), action.tip())) action.run();
    draw_thing(ui, parts, things[i]->make(bare), grid.picture_room());
  });
}

void type_tiles(Widgets& ui, const ThingParts& parts) {
  const Scene& scene = parts.editing.scene();
  if (scene.types.size() > few_types || !parts.search.empty()) ui.live_text("search", parts.search, "Search");
  const std::string wanted = lower_case(trimmed(parts.search));
  std::vector<std::size_t> listed;
  for (std::size_t i = 0; i < scene.types.size(); ++i) {
    if (lower_case(scene.types[i].name).find(wanted) != std::string::npos) listed.push_back(i);
  }
  const ThingGrid grid(ui);
  grid.show(listed.size() + 1, [&](std::size_t i) {
    if (i == listed.size()) {
      if (grid.tile("new", "New…", false, "Make a type of an image, a strip or a folder of animations"))
        parts.actions["new_type"].run();
      return ui.draw_text(icon::plus, grid.picture_room().centre(), {0.5, 0.5}, theme::muted, Type::strong);
    }
    const BodyType& type = scene.types[listed[i]];
    const Thing thing{nullptr, type.name};
    const Widgets::Scope scope(ui, "types");
    const std::string tip =
        fmt::format("{}, a {}. Click the field to place one. The inspector changes them all", type.name,
                    name_of(type.body.kind));
    if (grid.tile(std::to_string(listed[i]).c_str(), type.name, parts.tools.holds(thing), tip))
      parts.tools.hold(thing);
    draw_thing(ui, parts, instance_of(type), grid.picture_room());
  });
}

}  // namespace

void things_panel(Widgets& ui, const ThingParts& parts) {
  const Widgets::Scope scope(ui, "things");
  if (ui.section("built_in", "Built in")) built_in_tiles(ui, parts);
  if (ui.section("own", "Your types")) type_tiles(ui, parts);
}

}  // namespace shadowbox
