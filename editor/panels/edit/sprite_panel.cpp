#include "editor/document/art_edits.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/sprites.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <functional>
#include <memory>
#include "core/scene/models.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "editor/widgets/swatch.hpp"

namespace shadowbox {
namespace {

using Pick = SpriteState::Pick;

/// The first selected body's sheet. What is picked on it goes to the whole selection.
class SpritePanel {
 public:
  SpritePanel(Widgets& ui, const SpriteParts& parts, Body body)
      : parts_(parts),
        ui_(ui),
        state_(parts.state),
        body_(as_drawn(std::move(body))),
        art_(art_of(body_)),
        image_(parts.images.find(art_.image, art_.color_key)) {
    const bool new_subject =
        std::exchange(state_.subject, {body_.id, art_.image}) != std::pair{body_.id, art_.image};
    if (new_subject)
      state_ = {.facing = art_.frames.empty() ? std::nullopt : art_.frames[0].facing,
                .subject = state_.subject};
    refits_ = new_subject;
    if (new_subject && !art_.animations.empty()) state_.gait = art_.animations[0].gait;
    frames_ = !state_.gait ? frames_for(art_, state_.facing)
                           : (animation() != nullptr ? animation()->frames : std::vector<Box>{});
    if (new_subject && !frames_.empty()) state_.cell = frames_[0].size();
    state_.frame = std::min(state_.frame, std::max<std::size_t>(frames_.size(), 1) - 1);
  }

  void show() {
    const double side = std::min(ui_.px(300), Widgets::room() * 0.34);
    ImGui::BeginChild("controls", to_imgui(Point{side, 0}));
    image_rows();
    if (image_) frame_rows();
    if (image_) fit_rows();
    ImGui::EndChild();
    ImGui::SameLine(0, static_cast<float>(ui_.px(14)));
    if (!image_)
      return ui_.paragraph(parts_.images.size_of(art_.image).error().message, theme::touching, Type::body);
    ImGui::BeginGroup();
    pick_buttons();
    const Point room = to_point(ImGui::GetContentRegionAvail());
    const double preview_width = std::min(room.y, room.x * 0.3);
    sheet({std::max(room.x - preview_width - ui_.px(6), 1.0), std::max(room.y, 1.0)});
    ImGui::SameLine();
    preview({std::max(preview_width, 1.0), std::max(room.y, 1.0)});
    ImGui::EndGroup();
  }

 private:
  /// A goal that is seen from the side is a flag.
  Body as_drawn(Body body) const {
    if (body.kind == Kind::goal && body.art.image.empty() &&
        traits_of(parts_.editing.scene().rules.model).jumps)
      body.art.image = flag_image;
    return body;
  }

  /// The one whose frames are being picked, if it has any yet.
  const Animation* animation() const {
    const auto found = std::ranges::find(art_.animations, state_.gait, &Animation::gait);
    return found == art_.animations.end() ? nullptr : &*found;
  }

  void adjust(std::string_view what, const std::function<void(Body&)>& change) {
    parts_.editing.adjust(fmt::format("{} of {}", what, subject(parts_.editing.scene(), parts_.selection)),
                          [&](const Scene& scene) {
                            return change_bodies(scene, parts_.selection, [&](Body& body) {
                              if (art_of(as_drawn(body)).image != art_.image || body.kind == Kind::label)
                                return;
                              body = as_drawn(body);
                              change(body);
                            });
                          });
  }

  void set_frames(const std::vector<Box>& frames) {
    adjust("Change the frames", [&](Body& body) {
      body =
          state_.gait ? with_animation(body, *state_.gait, frames) : with_frames(body, state_.facing, frames);
    });
  }

  Box current_frame() const {
    return frames_.empty() ? frame_rect(art_, body_.kind, {}, image_->size) : frames_[state_.frame];
  }

  void set_current_frame(const Box& rect) {
    std::vector<Box> frames = frames_;
    frames.resize(std::max<std::size_t>(frames.size(), 1));
    frames[state_.frame] = rect;
    set_frames(frames);
  }

  void image_rows() {
    ui_.label("Image", "PNG, BMP or JPEG. You can also drop one on the window.");
    const Art& own = parts_.editing.scene().bodies[find_body(parts_.editing.scene(), body_.id)].art;
    const Button reset{.icon = icon::close, .tip = "Go back to the built-in art", .enabled = own != Art{}};
    const std::string name =
        own.image.empty() ? "Choose…" : std::filesystem::path(own.image).filename().string();
    if (ui_.button("image", {.text = name,
                             .width = std::max(Widgets::room() - ui_.width_of(reset) - ui_.px(6), 1.0)})) {
      parts_.art.browse_for_art();
    }
    ImGui::SameLine();
    if (ui_.button("builtin", reset)) adjust("Reset the art", [](Body& body) { body.art = {}; });

    ui_.label("Colour key", "This colour of the image is drawn as transparent.");
    const auto set_key = [&](std::optional<Color> key) {
      adjust("Change the colour key", [key](Body& body) { body.art.color_key = key; });
    };
    if (ui_.checkbox("keyed", "", art_.color_key.has_value()))
      set_key(art_.color_key ? std::nullopt : std::optional{Color{255, 0, 255}});
    if (!art_.color_key) return;
    ImGui::SameLine();
    if (const auto key = ui_.color("key", *art_.color_key)) set_key(key);
  }

  void frame_buttons() {
    const double side = Widgets::row_height();
    for (std::size_t i = 0; i < frames_.size(); ++i) {
      if (ui_.button(fmt::format("frame{}", i).c_str(),
                     {.text = std::to_string(i + 1), .lit = i == state_.frame, .width = side}))
        state_.frame = i;
      ImGui::SameLine(0, static_cast<float>(ui_.px(3)));
      if (Widgets::room() < 2 * side + ui_.px(3)) ImGui::NewLine();
    }
    std::vector<Box> frames = frames_;
    if (ui_.button("add", {.icon = icon::plus, .tip = "Add a frame", .width = side})) {
      frames.push_back(frames.empty() ? current_frame() : frame_after(frames.back(), image_->size));
      set_frames(frames);
      state_.frame = frames.size() - 1;
    }
    ImGui::SameLine(0, static_cast<float>(ui_.px(3)));
    if (ui_.button(
            "remove",
            {.icon = icon::minus, .tip = "Remove this frame", .enabled = !frames_.empty(), .width = side})) {
      frames.erase(frames.begin() + static_cast<std::ptrdiff_t>(state_.frame));
      set_frames(frames);
    }
  }

  void frame_rows() {
    static constexpr std::array<std::string_view, 10> uses{"any",  "down", "left", "up",   "right",
                                                           "idle", "run",  "jump", "fall", "climb"};
    ui_.label("Frames for",
              "A way of moving has any number of frames, at a rate. Or each facing has its own, and those "
              "under Any serve the rest.");
    if (const auto picked =
            ui_.choice("facing", uses,
                       state_.gait ? static_cast<std::size_t>(*state_.gait) + 5
                                   : (state_.facing ? static_cast<std::size_t>(*state_.facing) + 1 : 0))) {
      state_.facing =
          *picked == 0 || *picked > 4 ? std::nullopt : std::optional{static_cast<Facing>(*picked - 1)};
      state_.gait = *picked > 4 ? std::optional{static_cast<Gait>(*picked - 5)} : std::nullopt;
      if (state_.gait) state_.pick = Pick::grid;
      return;
    }
    if (const Animation* shown = animation()) {
      ui_.label("Rate");
      if (const auto rate =
              ui_.number("rate", shown->rate, {.min = 1, .max = 240, .unit = "frames/s", .full = 30})) {
        adjust("Change the frame rate", [&](Body& body) {
          for (Animation& each : body.art.animations)
            each.rate = each.gait == state_.gait ? *rate : each.rate;
        });
      }
    }
    ui_.label("Frames",
              "By facing, a player has one for standing and then two for walking. A ball or crate has two. "
              "With none, "
              "the whole image is used.");
    frame_buttons();
    if (state_.frame >= std::max<std::size_t>(frames_.size(), 1)) return;  // One has just been added.
    Box rect = current_frame();
    ui_.label("Corner");
    if (const auto changed =
            ui_.pair("corner", {rect.min.x, rect.min.y}, {.min = 0, .max = max_image_side})) {
      set_current_frame(shifted(rect, along(changed->first, changed->second - rect.min[changed->first])));
    }
    ui_.label("Frame size");
    if (const auto changed =
            ui_.pair("size", {rect.size().x, rect.size().y}, {.min = 1, .max = max_image_side})) {
      rect.max[changed->first] = rect.min[changed->first] + changed->second;
      set_current_frame(rect);
    }
    if (ui_.button("natural", {.text = "Give the body this size",
                               .tip = "So that the frame is drawn pixel for pixel",
                               .width = std::max(Widgets::room(), 1.0)})) {
      adjust("Match the size to the frame", [&](Body& body) { body = at_frame_size(body, rect); });
    }
  }

  void fit_rows() {
    static constexpr std::array<std::string_view, 4> fits{"stretch", "repeat", "cover", "nine-slice"};
    ui_.label(
        "Fit",
        "How the picture fills a body of another size. Nine-slice keeps its corners and repeats the rest.");
    if (const auto fit = ui_.choice("fit", fits, static_cast<std::size_t>(art_.fit))) {
      adjust("Change the fit", [&](Body& body) {
        body.art.fit = static_cast<Fit>(*fit);
        body.art.border = body.art.fit == Fit::nine_slice
                              ? std::min(current_frame().size().x, current_frame().size().y) / 3
                              : 0;
      });
    }
    if (art_.fit == Fit::nine_slice) {
      ui_.label("Corner size");
      if (const auto border = ui_.number("border", art_.border, {.min = 0, .max = max_image_side}))
        adjust("Change the corners", [&](Body& body) { body.art.border = *border; });
    }
    ui_.label("Mirror", "For frames that all face right: mirror them while the body faces left.");
    if (ui_.checkbox("mirror", "", art_.mirror))
      adjust("Switch the mirroring", [&](Body& body) { body.art.mirror = !art_.mirror; });
  }

  /// Every cell from one to another, in reading order.
  void pick_cells(Vec2 from, Vec2 to) {
    constexpr std::int32_t most_frames = 256;
    const Sheet grid{.tile_size = state_.cell};
    const Vec2 count = grid.count_in(image_->size);
    if (count.x == 0 || count.y == 0) return;
    const auto number_at = [&](Vec2 texel) {
      return std::min(texel.y / state_.cell.y, count.y - 1) * count.x +
             std::min(texel.x / state_.cell.x, count.x - 1);
    };
    const std::int32_t first = std::min(number_at(from), number_at(to));
    std::vector<Box> frames;
    for (std::int32_t i = first; i <= std::max(number_at(from), number_at(to)) && i < first + most_frames;
         ++i)
      frames.push_back(grid.source_at({i % count.x, i / count.x}));
    set_frames(frames);
  }

  void pick_buttons() {
    static constexpr std::array labels{"Frame", "Collision box", "Colour key", "Grid"};
    static constexpr std::array hints{"Drag out the frame, or click its top left.",
                                      "Drag out the part of the frame that collides.",
                                      "Click the colour that is to be transparent.", "Drag over the frames."};
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (ui_.button(labels[i], {.text = labels[i], .lit = state_.pick == static_cast<Pick>(i)}))
        state_.pick = static_cast<Pick>(i);
      ImGui::SameLine();
    }
    if (state_.pick == Pick::grid) {
      for (const Axis axis : both_axes) {
        const NumberField field{.min = 1, .max = max_image_side, .axis = axis, .width = ui_.px(76)};
        state_.cell[axis] =
            ui_.number(axis == Axis::x ? "cell_width" : "cell_height", state_.cell[axis], field)
                .value_or(state_.cell[axis]);
        ImGui::SameLine();
      }
    }
    ui_.text(hints[static_cast<std::size_t>(state_.pick)], theme::muted, Type::small);
  }

  void draw_image(const Rect& area, const Box& source) const {
    draw_swatch(parts_.host, image_, source, area);
  }

  void pick_color(Vec2 texel) {
    const auto plain = parts_.images.find(art_.image);
    if (!plain || texel.x >= plain->size.x || texel.y >= plain->size.y) return;
    Color key = plain->at(texel);
    key.a = 255;
    adjust("Change the colour key", [key](Body& body) { body.art.color_key = key; });
  }

  void take_pointer() {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = state_.camera;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
      camera.zoom_at(to_point(io.MousePos), io.MouseWheel > 0 ? 1 : -1);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && !io.MouseDown[0])
      camera.pan(to_point(io.MouseDelta));
    const Point at =
        camera.to_field(to_point(io.MousePos)) - (state_.pick >= Pick::color_key ? Point{0.5, 0.5} : Point{});
    const Vec2 texel{std::clamp(to_pixel(at).x, 0, image_->size.x),
                     std::clamp(to_pixel(at).y, 0, image_->size.y)};
    if (ImGui::IsItemActivated() && io.MouseDown[0]) state_.drag_start = texel;
    if (!state_.drag_start) return;
    const Box drawn = united({*state_.drag_start, *state_.drag_start}, {texel, texel});
    const bool has_area = drawn.size().x > 0 && drawn.size().y > 0;
    if (state_.pick == Pick::grid) pick_cells(*state_.drag_start, texel);
    if (!io.MouseDown[0]) state_.drag_start.reset();
    if (state_.pick == Pick::color_key) return pick_color(texel);
    const bool clicks_image = !io.MouseDown[0] && to_rect({{}, image_->size}).contains(at);
    if (state_.pick == Pick::frame && (has_area || clicks_image))
      set_current_frame(has_area ? drawn : box_at(texel, current_frame().size()));
    if (state_.pick == Pick::collision_box && has_area) {
      adjust("Pick the collision box",
             [&](Body& body) { body = with_collision_box(body, current_frame(), drawn); });
    }
  }

  void sheet(Point size) {
    ImGui::InvisibleButton("sheet", to_imgui(size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ui_.mark("sheet");
    Camera& camera = state_.camera;
    const Box whole{{}, image_->size};
    if (std::exchange(camera.viewport, Widgets::last_item()) != Widgets::last_item() || refits_)
      camera.close_in(to_rect(whole), ui_.px(4));
    if (state_.frame < std::max<std::size_t>(frames_.size(), 1)) take_pointer();
    ImGui::PushClipRect(to_imgui(camera.viewport.min), to_imgui(camera.viewport.max), true);
    Widgets::fill(camera.viewport, theme::backdrop, ui_.px(4));
    Widgets::fill(camera.to_screen(whole), theme::control_hover);
    draw_image(camera.to_screen(whole), whole);
    for (const Axis axis : both_axes) {
      for (std::int32_t at = 0;
           state_.pick == Pick::grid && state_.cell[axis] * camera.zoom > 3 && at < image_->size[axis];
           at += state_.cell[axis])
        Widgets::line(camera.to_screen(on_axis(axis, at, 0)),
                      camera.to_screen(on_axis(axis, at, image_->size[across(axis)])),
                      theme::faded(theme::line, 0.6));
    }
    for (const Box& frame : state_.gait ? frames_ : std::vector<Box>{})
      Widgets::frame(camera.to_screen(frame), theme::white);
    for (const Frame& frame : art_.frames)
      Widgets::frame(camera.to_screen(frame.rect),
                     theme::faded(theme::white, frame.facing == state_.facing ? 0.8 : 0.2));
    if (state_.frame < std::max<std::size_t>(frames_.size(), 1)) {
      Widgets::frame(camera.to_screen(collision_box_on_sheet(body_, current_frame())), theme::overlap);
      Widgets::frame(camera.to_screen(current_frame()).grown(1), theme::accent_bright);
    }
    ImGui::PopClipRect();
  }

  void preview(Point size) {
    constexpr double frame_seconds = 0.25;
    Widgets::space(size);
    Camera camera{Widgets::last_item()};
    const Box picture = picture_box(body_, {});
    camera.close_in(to_rect(united(picture, body_.shape.bounds())), ui_.px(14));
    const auto beat = static_cast<std::uint8_t>(std::fmod(ImGui::GetTime() / frame_seconds, 2));
    Widgets::fill(camera.viewport, theme::groove, ui_.px(4));
    draw_image(camera.to_screen(picture), frame_rect(art_, body_.kind,
                                                     {state_.facing.value_or(body_.facing), true, beat,
                                                      state_.gait.value_or(Gait::run), ImGui::GetTime()},
                                                     image_->size));
    Widgets::frame(camera.to_screen(body_.shape.bounds()), theme::overlap);
    ui_.draw_text("Preview", camera.viewport.min + Point{ui_.px(6), ui_.px(2)}, {}, theme::muted,
                  Type::small);
    if (art_.frames.size() > 1 || animation() != nullptr)
      parts_.alarm.wake_in(animation() != nullptr ? 1.0 / std::min(animation()->rate, 30) : frame_seconds);
  }

  const SpriteParts& parts_;
  Widgets& ui_;
  SpriteState& state_;
  Body body_;
  Art art_;
  std::shared_ptr<const Image> image_;
  std::vector<Box> frames_;
  bool refits_ = false;
};

}  // namespace

void sprite_panel(Widgets& ui, const SpriteParts& parts) {
  for (const Body* body : parts.selection.bodies(parts.editing.scene())) {
    if (body->kind != Kind::label) return SpritePanel(ui, parts, *body).show();
  }
  parts.state.drag_start.reset();
  ui.text("Select a body to give it your own image, and to pick its frames and its collision box.",
          theme::muted);
}

}  // namespace shadowbox
