#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "editor/document/art_edits.hpp"
#include "editor/panels/edit/sprite/shown_sprite.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

void sprite_image_row(Widgets& ui, const ShownSprite& sprite) {
  const std::optional<Gait> gait = sprite.state.gait;
  const Scene& scene = sprite.parts.editing.scene();
  const Art& own = scene.bodies[find_body(scene, sprite.body.id)].art;
  ui.label(
      "Image",
      gait ? "A strip for this animation, or a file for each frame. The others keep theirs."
           : "A picture, a strip, several, or a character's folder. You can also drop them on the window.");
  const Button reset{.icon = icon::close,
                     .tip = gait ? "Remove this animation" : "Go back to the built-in art",
                     .enabled = gait ? sprite.animation() != nullptr : own != Art{}};
  const bool is_chosen = !own.image.empty() && (!gait || sprite.animation() != nullptr);
  if (ui.button("image", {.text = is_chosen ? std::filesystem::path(*sprite.current.image).filename().string()
                                            : "Choose…",
                          .tip = is_chosen ? *sprite.current.image : "",
                          .width = std::max(Widgets::room() - ui.width_of(reset) - ui.px(3), 1.0)}))
    sprite.parts.art.browse_for_art(gait);
  ImGui::SameLine(0, static_cast<float>(ui.px(3)));
  if (!ui.button("builtin", reset)) return;
  if (gait) return sprite.set_frames({});
  sprite.adjust("Reset the art", [](Body& body) { body.art = {}; });
}

void sprite_frame_row(Widgets& ui, const ShownSprite& sprite) {
  ui.label("Frame", sprite.state.gait
                        ? "An animation with no frames uses those of the most similar one."
                        : "A player has one for standing and then two for walking. A ball or crate has "
                          "two. With none, the whole image is used.");
  const std::size_t count = sprite.frames.size();
  std::size_t& frame = sprite.state.frame;
  const double side = Widgets::row_height();
  const double gap = ui.px(3);
  const auto small_button = [&](const char* id, const char* face, const char* tip, bool enabled) {
    return ui.button(id, {.icon = face, .tip = tip, .enabled = enabled, .width = side});
  };
  const double width = std::max(Widgets::room() - 4 * side - 2 * gap, 1.0);
  if (small_button("previous", icon::back, "The frame before", count > 1))
    frame = (frame + count - 1) % count;
  ImGui::SameLine(0, 0);
  Widgets::space({width, side});
  ui.draw_text(ui.fitted(count == 0 ? "none" : fmt::format("{} of {}", frame + 1, count), width),
               Widgets::last_item().centre(), {0.5, 0.5}, count == 0 ? theme::muted : theme::text);
  ImGui::SameLine(0, 0);
  if (small_button("next", icon::forward, "The next frame", count > 1)) frame = (frame + 1) % count;
  ImGui::SameLine(0, static_cast<float>(gap));
  if (small_button("add", icon::plus, "Add a frame", true)) sprite.add_frame();
  ImGui::SameLine(0, static_cast<float>(gap));
  if (small_button("remove", icon::minus, "Remove this frame", count > 0)) sprite.remove_frame();
}

void sprite_rect_rows(Widgets& ui, const ShownSprite& sprite) {
  Box rect = sprite.current.rect;
  ui.label("Corner", "Of this frame, on its image");
  if (const auto changed = ui.pair("corner", {rect.min.x, rect.min.y}, {.min = 0, .max = max_image_side}))
    sprite.set_current_frame(
        shifted(rect, along(changed->first, changed->second - rect.min[changed->first])));
  ui.label("Frame size");
  if (const auto changed =
          ui.pair("size", {rect.size().x, rect.size().y}, {.min = 1, .max = max_image_side})) {
    rect.max[changed->first] = rect.min[changed->first] + changed->second;
    sprite.set_current_frame(rect);
  }
}

void sprite_grid_row(Widgets& ui, Vec2& cell) {
  ui.label("Grid", "The size of a cell. Drag over the cells to make them the frames.");
  if (const auto changed = ui.pair("cell", {cell.x, cell.y}, {.min = 1, .max = max_image_side}))
    cell[changed->first] = changed->second;
}

void sprite_facing_row(Widgets& ui, SpriteState& state) {
  static constexpr std::array<std::string_view, 5> facings{"any", "down", "left", "up", "right"};
  ui.label("Facing", "Each facing may have its own frames, and those under Any serve the rest.");
  if (const auto picked =
          ui.choice("facing", facings, state.facing ? static_cast<std::size_t>(*state.facing) + 1 : 0))
    state.facing = *picked == 0 ? std::nullopt : std::optional{static_cast<Facing>(*picked - 1)};
}

void sprite_animation_rows(Widgets& ui, const ShownSprite& sprite, const Animation& shown) {
  ui.label("Rate");
  if (const auto rate = ui.number("rate", shown.rate, {.min = 1, .max = 240, .unit = "frames/s", .full = 30}))
    sprite.adjust_animation("Change the frame rate", [&](Animation& each) { each.rate = *rate; });
  if (shown.images.empty()) return;
  ui.label("Offset", "Moves these frames, so that the feet stay put from one animation to the next.");
  if (const auto changed = ui.pair("offset", {shown.offset.x, shown.offset.y})) {
    sprite.adjust_animation("Offset the frames", [&](Animation& each) {
      if (!each.images.empty()) each.offset[changed->first] = changed->second;
    });
  }
}

void sprite_key_row(Widgets& ui, const ShownSprite& sprite) {
  const std::optional<Color> key = sprite.art.color_key;
  const auto set_key = [&](std::optional<Color> color) {
    sprite.adjust("Change the colour key", [color](Body& body) { body.art.color_key = color; });
  };
  ui.label("Colour key", "This colour of the images is drawn as transparent.");
  if (ui.checkbox("keyed", "", key.has_value()))
    set_key(key ? std::nullopt : std::optional{Color{255, 0, 255}});
  if (!key) return;
  ImGui::SameLine();
  if (const auto color = ui.color("key", *key)) set_key(color);
}

void sprite_option_rows(Widgets& ui, const ShownSprite& sprite) {
  static constexpr std::array<std::string_view, 4> fits{"stretch", "repeat", "cover", "nine-slice"};
  const Art& art = sprite.art;
  const Box picture = sprite.current.picture;
  ui.label("Mirror", "For frames that all face right: mirror them while the body faces left.");
  if (ui.checkbox("mirror", "", art.mirror))
    sprite.adjust("Switch the mirroring", [&](Body& body) { body.art.mirror = !art.mirror; });
  sprite_key_row(ui, sprite);
  ui.label(
      "Fit",
      "How the picture fills a body of another size. Nine-slice keeps its corners and repeats the rest.");
  if (const auto fit = ui.choice("fit", fits, static_cast<std::size_t>(art.fit))) {
    sprite.adjust("Change the fit", [&](Body& body) {
      body.art.fit = static_cast<Fit>(*fit);
      body.art.border =
          body.art.fit == Fit::nine_slice ? std::min(picture.size().x, picture.size().y) / 3 : 0;
    });
  }
  if (art.fit == Fit::nine_slice) {
    ui.label("Corner size");
    if (const auto border = ui.number("border", art.border, {.min = 0, .max = max_image_side}))
      sprite.adjust("Change the corners", [&](Body& body) { body.art.border = *border; });
  }
  if (ui.button("natural", {.text = "Give the body the frame's size",
                            .tip = "So that the frame is drawn pixel for pixel",
                            .width = std::max(Widgets::room(), 1.0)}))
    sprite.adjust("Match the size to the frame", [&](Body& body) { body = at_frame_size(body, picture); });
}

}  // namespace

void sprite_pages(Widgets& ui, const ShownSprite& sprite) {
  SpriteState& state = sprite.state;
  const auto page = [&](std::string_view id, std::optional<Gait> gait, const std::string& tip) {
    const Animation* animation = gait ? find_animation(sprite.art, *gait) : nullptr;
    const std::string text =
        capitalised(id) + (animation != nullptr ? fmt::format(" {}", animation->frames.size()) : "");
    const bool clicked =
        ui.button(std::string(id).c_str(), {.text = text,
                                            .tip = tip,
                                            .lit = !state.shows_options && state.gait == gait,
                                            .flat = gait && animation == nullptr});
    ImGui::SameLine(0, static_cast<float>(ui.px(2)));
    if (!clicked) return;
    state.gait = gait;
    state.frame = 0;
    state.shows_options = false;
    state.pick = gait ? SpriteState::Pick::grid : SpriteState::Pick::frame;
    if (animation != nullptr) state.cell = animation->frames[0].size();
  };
  page("picture", std::nullopt, "The image, and the frames that are shown when no animation is");
  for (std::size_t i = 0; i < gait_names.size(); ++i)
    page(gait_names[i], static_cast<Gait>(i),
         fmt::format("The frames for {}, and how many there are", gait_names[i]));
  if (ui.button(
          "options",
          {.text = "Options", .tip = "Mirroring, the colour key and the fit", .lit = state.shows_options}))
    state.shows_options = !state.shows_options;
}

void sprite_rows(Widgets& ui, const ShownSprite& sprite) {
  if (sprite.state.shows_options) return sprite_option_rows(ui, sprite);
  sprite_image_row(ui, sprite);
  if (!sprite.image) return;
  if (!sprite.state.gait) sprite_facing_row(ui, sprite.state);
  sprite_frame_row(ui, sprite);
  if (sprite.state.pick == SpriteState::Pick::grid) sprite_grid_row(ui, sprite.state.cell);
  if (sprite.state.pick == SpriteState::Pick::frame) return sprite_rect_rows(ui, sprite);
  if (const Animation* shown = sprite.animation()) sprite_animation_rows(ui, sprite, *shown);
}

}  // namespace shadowbox
