#include "editor/panels/edit/body_rows.hpp"

#include <fmt/core.h>

#include "editor/document/operations.hpp"
#include "editor/document/sprites.hpp"

namespace shadowbox {
namespace {

bool any_body(const Body& /*body*/) { return true; }
bool has_shape(const Body& body) { return body.kind != Kind::label; }
bool is_label(const Body& body) { return body.kind == Kind::label; }
bool is_wall(const Body& body) { return body.kind == Kind::wall; }
bool is_goal(const Body& body) { return body.kind == Kind::goal; }
bool is_player(const Body& body) { return body.kind == Kind::player; }
bool can_drift(const Body& body) { return is_pushable(body.kind); }

/// The value that all of them have, if they agree.
template <class Get>
auto common(const std::vector<const Body*>& bodies, Get get) {
  using Value = std::decay_t<std::invoke_result_t<Get, const Body&>>;
  const auto same = [&](const Body* body) { return std::invoke(get, *body) == std::invoke(get, *bodies[0]); };
  return !bodies.empty() && std::ranges::all_of(bodies, same)
             ? std::optional<Value>{std::invoke(get, *bodies[0])}
             : std::nullopt;
}

}  // namespace

std::vector<const Body*> BodyRows::bodies(Applies applies) const {
  std::vector<const Body*> found = chosen_;
  std::erase_if(found, [applies](const Body* body) { return !applies(*body); });
  return found;
}

void BodyRows::adjust(std::string_view verb, Applies applies, const std::function<void(Body&)>& change) {
  session_.adjust(fmt::format("{} {}", verb, subject(session_.scene(), selection_)), [&](const Scene& scene) {
    return change_bodies(scene, selection_, [&](Body& body) {
      if (applies(body)) change(body);
    });
  });
}

void BodyRows::pair_row(const char* id, std::string_view verb, Applies applies, const NumberField& field,
                        const std::function<Vec2(const Body&)>& get,
                        const std::function<void(Body&, Vec2)>& set) {
  const std::vector<const Body*> chosen = bodies(applies);
  const auto part = [&](Axis axis) {
    return common(chosen, [&](const Body& body) { return get(body)[axis]; });
  };
  const auto changed = ui_.pair(id, {part(Axis::x), part(Axis::y)}, field);
  if (!changed) return;
  adjust(verb, applies, [&](Body& body) {
    Vec2 value = get(body);
    value[changed->first] = changed->second;
    set(body, value);
  });
}

void BodyRows::flag_row(const char* id, std::string_view label, std::string_view help, Applies applies,
                        bool Body::*flag) {
  if (bodies(applies).empty()) return;
  const std::optional<bool> value = common(bodies(applies), flag);
  ui_.label(label, help);
  if (ui_.checkbox(id, value ? "" : "mixed", value == true)) {
    adjust(fmt::format("Switch {} for", lower_case(label)), applies,
           [&](Body& body) { body.*flag = value != true; });
  }
}

template <class Enum>
void BodyRows::word_row(const char* id, std::string_view label, std::string_view help, Applies applies,
                        Words names, Enum Body::*word) {
  if (bodies(applies).empty()) return;
  ui_.label(label, help);
  const auto picked = ui_.choice(id, names, common(bodies(applies), [word](const Body& body) {
                                   return static_cast<std::size_t>(body.*word);
                                 }));
  if (!picked) return;
  adjust(fmt::format("Change {} for", lower_case(label)), applies, [&](Body& body) {
    body.*word = static_cast<Enum>(*picked);
    body = as_kind(body, body.kind);
  });
}

void BodyRows::name() {
  const std::vector<const Body*> chosen = bodies(any_body);
  if (chosen.size() != 1) return;
  ui_.label("Name", "No two bodies share one. Commands and --set use it.");
  if (bench_.panels.focus == "name") ImGui::SetKeyboardFocusHere();
  const auto typed = ui_.text_field("name", chosen[0]->name);
  if (!typed) return;
  const std::string wanted(trimmed(*typed));
  if (wanted == chosen[0]->name) return;
  if (wanted.empty()) return session_.prompts.tell("Not renamed: a body needs a name", true);
  if (find_named_body(session_.scene(), wanted))
    return session_.prompts.tell("Not renamed: another body is named " + in_quotes(wanted), true);
  adjust("Rename", any_body, [&](Body& body) { body.name = wanted; });
}

void BodyRows::kind() {
  word_row("kind", "Kind", "Walls stay put, balls and crates are pushed, and goals and labels are not solid.",
           any_body, kind_names, &Body::kind);
}

void BodyRows::start(std::string_view label) {
  ui_.label(label, "Where the scene puts the body's top left at tick 0. This is what is saved.");
  pair_row("start", "Move", any_body, {}, &Body::position,
           [](Body& body, Vec2 position) { body.position = position; });
}

void BodyRows::now() {
  const Body body = *bodies(any_body).at(0);
  const BodyIndex index = find_body(session_.scene(), body.id);
  const Vec2 shown = session_.cursor().now().placed(index).position;
  // In mid-tick a change is made before the tick, so it is applied as a distance.
  const auto move_to = [&](Vec2 position) {
    session_.place({{body.id, session_.cursor().position_for_edit(index) + position - shown}});
  };
  ui_.label("Now",
            "Where the body is in this run. Changing it, or dragging the body, leaves the scene as it is.");
  if (const auto changed = ui_.pair("now", {shown.x, shown.y}))
    move_to(shown + along(changed->first, changed->second - shown[changed->first]));

  const double half = std::max(std::floor((Widgets::room() - ui_.px(6)) / 2), 1.0);
  const bool differs = shown != body.position;
  if (ui_.button("set_start", {.text = "Set as start",
                               .icon = icon::arrow_up,
                               .tip = "Make the current position the scene's start",
                               .enabled = differs,
                               .width = half})) {
    adjust("Set the start of", any_body, [&](Body& changed) { changed.position = within_limits(shown); });
  }
  ImGui::SameLine();
  if (ui_.button("to_start", {.text = "Back to start",
                              .icon = icon::arrow_down,
                              .tip = "Put the body back at its start, in this run",
                              .enabled = differs,
                              .width = half})) {
    if (session_.cursor().phase()) session_.cursor().seek(session_.cursor().tick());
    session_.place({{body.id, body.position}});
  }
}

void BodyRows::link_button() {
  const bool linked = common(bodies(has_shape), [](const Body& body) { return body.art.linked; }) == true;
  const Point resume = Widgets::cursor();
  const Button button{.icon = linked ? icon::linked : icon::parted,
                      .tip = linked ? "The art is scaled with the box. Click to part them"
                                    : "The art keeps its own size. Click to scale it with the box again",
                      .lit = !linked,
                      .flat = true};
  ImGui::SetCursorScreenPos(
      to_imgui(resume + Point{std::min(ui_.px(82), Widgets::room() * 0.36) - ui_.width_of(button), 0}));
  if (ui_.button("link", button))
    adjust(linked ? "Part the art of" : "Link the art of", has_shape,
           [&](Body& body) { body.art.linked = !linked; });
  ImGui::SameLine();
  ImGui::SetCursorScreenPos(to_imgui(resume));
}

void BodyRows::size() {
  if (bodies(has_shape).empty()) return;
  link_button();
  ui_.label("Size", "The collision box, or a polygon's bounding box.");
  pair_row(
      "size", "Resize", has_shape, {.min = 1}, [](const Body& body) { return body.shape.bounds().size(); },
      [](Body& body, Vec2 size) {
        if (auto changed = resized(body, size)) body = *std::move(changed);
      });
}

void BodyRows::label_rows() {
  if (bodies(is_label).empty()) return;
  const auto text = common(bodies(is_label), &Body::text);
  ui_.label("Text");
  if (bench_.panels.focus == "text") ImGui::SetKeyboardFocusHere();
  const int lines = text.value_or("").find('\n') == std::string::npos ? 1 : 3;
  if (const auto typed = ui_.text_field("text", text.value_or(""), text ? "" : "mixed", lines)) {
    adjust("Change the text of", is_label, [&](Body& body) { body.text = *typed; });
  }
  ui_.label("Text size");
  if (const auto size = ui_.number("font_size", common(bodies(is_label), &Body::font_size),
                                   {.min = 1, .max = max_font_size, .full = 96})) {
    adjust("Resize the text of", is_label, [&](Body& body) { body.font_size = *size; });
  }
  ui_.label("Colour");
  if (const auto color = ui_.color("color", bodies(is_label)[0]->color))
    adjust("Recolour", is_label, [&](Body& body) { body.color = *color; });
}

void BodyRows::behaviour(bool with_facing) {
  if (with_facing)
    word_row("facing", "Facing", "The way that the player faces at the start.", is_player, facing_names,
             &Body::facing);
  if (!bodies(can_drift).empty()) {
    ui_.label("Velocity", "The body drifts at this many pixels a tick, and rebounds from what it meets.");
    const NumberField speed{.min = -max_coordinate * 100,
                            .max = max_coordinate * 100,
                            .unit = "px/tick",
                            .hundredths = true,
                            .grain = 10};
    pair_row("velocity", "Change the velocity of", can_drift, speed, &Body::velocity,
             [](Body& body, Vec2 velocity) { body.velocity = velocity; });
  }
  flag_row("one_way", "One-way",
           "Solid only to a body that comes down on its top. Classic treats it as any wall.", is_wall,
           &Body::one_way);
  word_row("accepts", "Accepts", "The level is won when every goal overlaps a body of its kind.", is_goal,
           mover_kind_names, &Body::accepts);
  label_rows();
}

void BodyRows::art() {
  if (bodies(has_shape).empty()) return;
  const auto image = common(bodies(has_shape), [](const Body& body) { return body.art.image; });
  ui_.label("Art", "Opens the Sprite tab, where you choose an image and pick its frames.");
  const std::string name =
      !image ? "mixed" : (image->empty() ? "Built-in" : std::filesystem::path(*image).filename().string());
  if (ui_.button("art", {.text = name + "…", .width = std::max(Widgets::room(), 1.0)}))
    bench_.panels.tab = Tab::sprite;
  ui_.label("Art size", "The picture's size on the field, which may differ from the box's.");
  pair_row(
      "art_size", "Resize the art of", has_shape, {.min = 1},
      [](const Body& body) { return within_limits(picture_box(body, {}).size()); },
      [](Body& body, Vec2 size) { body.art.size = size; });
  ui_.label("Art offset", "From the box's top left to the picture's.");
  pair_row(
      "art_offset", "Offset the art of", has_shape, {}, [](const Body& body) { return body.art.offset; },
      [](Body& body, Vec2 offset) { body.art.offset = offset; });
}

void BodyRows::editor_flags() {
  flag_row("hidden", "Hidden", "Not drawn or picked while editing. It still collides, and shows in play.",
           any_body, &Body::hidden);
  flag_row("locked", "Locked", "The pointer passes through it, and it cannot be dragged or deleted.",
           any_body, &Body::locked);
}

}  // namespace shadowbox
