#include <fmt/format.h>
#include <algorithm>
#include "core/scene/speeds.hpp"
#include "editor/panels/tiles/tile_panels.hpp"
#include "editor/view/theme.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

void adjust_layer(const TileParts& parts, std::size_t layer, const std::string& name,
                  const std::function<void(Layer&)>& change) {
  parts.editing.adjust(name, [&](const Scene& scene) { return change_layer(scene, layer, change); });
}

void layer_buttons(Widgets& ui, const TileParts& parts, const Backdrop::Content& content) {
  std::size_t& layer = parts.kit.layer;
  const bool has_one = layer < content.layers.size();
  ui.text("Layers", theme::text, Type::strong);
  Widgets::align_right(4 * ui.width_of({.icon = icon::plus}) + ui.px(18));
  if (ui.button("add", {.icon = icon::plus, .tip = "Add a layer of tiles over this one"})) {
    const auto grid = std::ranges::find_if(content.layers, holds_tiles);
    const std::size_t place =
        has_one ? layer + 1
                : static_cast<std::size_t>(std::ranges::count(content.layers, false, &Layer::in_front));
    const auto field = with_new_layer(parts.editing.scene().field, place,
                                      grid != content.layers.end() ? grid->cell_size : Vec2{16, 16});
    if (!field) return parts.prompts.tell(field.error().message, true);
    parts.editing.change("Add a layer", {.field = *field});
    layer = place;
  }
  for (const bool forward : {true, false}) {
    ImGui::SameLine();
    if (ui.button(forward ? "raise" : "lower",
                  {.icon = forward ? icon::arrow_up : icon::arrow_down,
                   .tip = forward ? "Bring it forward, past the bodies too" : "Send it backward",
                   .enabled = has_one}))
      parts.editing.change("Reorder the layers", move_layer(parts.editing.scene(), layer, forward));
  }
  ImGui::SameLine();
  if (ui.button("remove",
                {.icon = icon::minus, .tip = "Remove this layer and its bodies", .enabled = has_one}))
    parts.editing.change("Remove a layer", remove_layer(parts.editing.scene(), layer));
}

void layer_line(Widgets& ui, const TileParts& parts, const Layer& layer, std::size_t index) {
  const Widgets::Scope scope(ui, std::to_string(index));
  const double side = Widgets::row_height();
  if (ui.row("row", parts.kit.layer == index, {Widgets::room() - 2 * side, side})) {
    parts.kit.layer = index;
    parts.kit.selection.reset();
  }
  const Rect area = Widgets::last_item();
  ui.draw_text(holds_tiles(layer) ? icon::tiles : (layer.stamps.empty() ? icon::points : icon::picture),
               {area.min.x + ui.px(12), area.centre().y}, {0.5, 0.5}, theme::muted, Type::small);
  ui.draw_text(ui.fitted(layer.name, area.size().x - ui.px(30)), {area.min.x + ui.px(26), area.centre().y},
               {0, 0.5}, layer.hidden ? theme::muted : theme::text);
  ImGui::SameLine(0, 0);
  if (ui.button("hide", {.icon = layer.hidden ? icon::hidden : icon::visible,
                         .tip = "Show or hide it, in play too. Its bodies stay",
                         .flat = true,
                         .width = side}))
    adjust_layer(parts, index, layer.hidden ? "Show a layer" : "Hide a layer",
                 [](Layer& changed) { changed.hidden = !changed.hidden; });
  ImGui::SameLine(0, 0);
  if (ui.button("lock", {.icon = layer.locked ? icon::locked : icon::unlocked,
                         .tip = "A locked layer cannot be painted or erased",
                         .lit = layer.locked,
                         .flat = true,
                         .width = side}))
    adjust_layer(parts, index, layer.locked ? "Unlock a layer" : "Lock a layer",
                 [](Layer& changed) { changed.locked = !changed.locked; });
}

void layer_settings(Widgets& ui, const TileParts& parts, const Layer& layer, std::size_t index) {
  ui.label("Name");
  if (const auto name = ui.text_field("name", layer.name))
    adjust_layer(parts, index, "Rename a layer", [&](Layer& changed) { changed.name = *name; });
  ui.label("Opacity");
  if (const auto percent = ui.number("opacity", (layer.tint.a * 100 + 127) / 255,
                                     {.min = 0, .max = 100, .unit = "%", .full = 100}))
    adjust_layer(parts, index, "Change a layer's opacity", [&](Layer& changed) {
      changed.tint.a = static_cast<std::uint8_t>((*percent * 255 + 50) / 100);
    });
  ui.label("Parallax",
           "How fast it moves with the view, in Debug and Play. 1 is with the bodies, and 0.5 is far behind "
           "them.");
  if (const auto changed =
          ui.pair("parallax", {layer.parallax.x, layer.parallax.y},
                  {.min = -max_parallax, .max = max_parallax, .unit = "", .fine = true, .grain = 500}))
    adjust_layer(parts, index, "Change a layer's parallax",
                 [&](Layer& moved) { moved.parallax[changed->first] = changed->second; });
  if (!holds_tiles(layer)) return;
  std::vector<std::string_view> labels{"each tile's own"};
  labels.insert(labels.end(), tile_role_labels.begin(), tile_role_labels.end());
  const auto role =
      layer.role
          ? static_cast<std::size_t>(std::ranges::find(tile_roles, *layer.role) - tile_roles.begin()) + 1
          : 0;
  ui.label("Layer is", "A whole layer can be walls, or only to look at, whatever its tiles are.");
  if (const auto chosen =
          ui.choice("role", labels, role < labels.size() ? std::optional{role} : std::nullopt))
    adjust_layer(parts, index, "Change what a layer collides as", [&](Layer& changed) {
      changed.role = *chosen == 0 ? std::nullopt : std::optional{tile_roles[*chosen - 1]};
    });
}

}  // namespace

void layers_panel(Widgets& ui, const TileParts& parts) {
  const Widgets::Scope scope(ui, "layers");
  const Field before = parts.editing.scene().field;
  parts.kit.suit(layers_of(before));
  layer_buttons(ui, parts, layers_of(before));

  // The frontmost first, with the bodies in their place.
  const Field field = parts.editing.scene().field;
  const std::vector<Layer>& layers = layers_of(field).layers;
  const auto in_front = static_cast<std::size_t>(std::ranges::count(layers, true, &Layer::in_front));
  const double height = std::min(static_cast<double>(layers.size() + 1) * Widgets::row_height(),
                                 ImGui::GetWindowHeight() * 0.55);
  ImGui::BeginChild("list", to_imgui(Point{0, height}));
  rows_in_view(layers.size() + 1, Widgets::row_height(), [&](std::size_t line) {
    if (line == in_front) return ui.text("—  the bodies  —", theme::muted);
    const std::size_t index = layers.size() - line - (line < in_front ? 1 : 0);
    layer_line(ui, parts, layers[index], index);
  });
  ImGui::EndChild();
  parts.kit.layer < layers.size()
      ? layer_settings(ui, parts, layers[parts.kit.layer], parts.kit.layer)
      : ui.paragraph("The first tiles that you paint make a layer. Plain walls need none.");
}

}  // namespace shadowbox
