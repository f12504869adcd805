#include "editor/panels/edit/body_rows.hpp"

#include "core/io/json/json_reader.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/sprites.hpp"
#include "editor/document/type_edits.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <variant>
#include "editor/document/tile_moves.hpp"

namespace shadowbox {
namespace {

std::string verb_for(const BodyProperty& property) {
  return property.key == "position" ? "Move" : fmt::format("Change the {} of", lower_case(property.label));
}

}  // namespace

NumberField BodyRows::field_of(const BodyProperty& property) const {
  return with_seconds({.min = property.min,
                       .max = property.max,
                       .unit = property.unit,
                       .fine = property.is_speed,
                       .grain = property.is_speed ? fine_pixel / 10 : 1,
                       .full = property.usual_max},
                      parts_.shown.scene().rules.tick_rate, parts_.preferences.speeds_by_the_second);
}

std::vector<const Body*> BodyRows::bodies(Kinds kinds) const {
  std::vector<const Body*> found = selection_.bodies(parts_.shown.scene());
  if (!type_.empty()) {
    stand_in_ = stand_in_for(*find_type(parts_.editing.scene(), type_));
    found = {&stand_in_};
  }
  std::erase_if(found, [kinds](const Body* body) { return (mask_of(body->kind) & kinds) == 0; });
  return found;
}

void BodyRows::adjust(std::string_view verb, Kinds kinds, const std::function<void(Body&)>& change) {
  if (!type_.empty())
    return parts_.editing.adjust(fmt::format("{} the type {}", verb, type_),
                                 [&](const Scene& scene) { return change_type(scene, type_, change); });
  parts_.editing.adjust(
      fmt::format("{} {}", verb, subject(parts_.editing.scene(), selection_)), [&](const Scene& scene) {
        return with_tiles_following(scene, change_bodies(scene, selection_, [&](Body& body) {
                                      if ((mask_of(body.kind) & kinds) != 0) change(body);
                                    }));
      });
}

void BodyRows::pair_field(const std::string& id, std::string_view verb, Kinds kinds, const NumberField& field,
                          const std::function<Vec2(const Body&)>& get,
                          const std::function<void(Body&, Vec2)>& set) {
  const std::vector<const Body*> chosen = bodies(kinds);
  const auto part = [&](Axis axis) {
    return common(chosen, [&](const Body& body) { return get(body)[axis]; });
  };
  const auto changed = ui_.pair(id.c_str(), {part(Axis::x), part(Axis::y)}, field);
  if (!changed) return;
  adjust(verb, kinds, [&](Body& body) {
    Vec2 value = get(body);
    value[changed->first] = changed->second;
    set(body, value);
  });
}

void BodyRows::name() {
  const std::vector<const Body*> chosen = bodies(every_kind);
  if (chosen.size() != 1) return;
  ui_.label("Name", "No two bodies share one. Commands and --set use it.");
  if (parts_.focus == "name") ImGuiPort::focus_next_widget();
  const auto typed = ui_.text_field("name", chosen[0]->name);
  if (!typed) return;
  const std::string wanted(trimmed(*typed));
  if (wanted == chosen[0]->name) return;
  if (wanted.empty()) return parts_.prompts.tell("Not renamed: a body needs a name", true);
  if (find_named_body(parts_.editing.scene(), wanted))
    return parts_.prompts.tell("Not renamed: another body is named " + in_quotes(wanted), true);
  parts_.editing.change("Rename " + chosen[0]->name,
                        rename_body(parts_.editing.scene(), chosen[0]->id, wanted));
}

void BodyRows::mark_override(const std::function<bool(const Body&, const BodyType&)>& differs) {
  const std::vector<const Body*> chosen = selection_.bodies(parts_.shown.scene());
  const auto name = common(chosen, &Body::type);
  const BodyType* type = name && !name->empty() ? find_type(parts_.shown.scene(), *name) : nullptr;
  if (type == nullptr ||
      std::ranges::none_of(chosen, [&](const Body* body) { return differs(*body, *type); }))
    return;
  const Point middle = Widgets::cursor() + Point{-ui_.px(6), Widgets::row_height() / 2};
  Widgets::fill(Rect{middle, middle}.grown(ui_.px(2)), theme::accent_bright, ui_.px(2));
}

void BodyRows::kind() {
  mark_override(
      [](const Body& body, const BodyType& type) { return type.has_kind && body.kind != type.body.kind; });
  ui_.label("Kind",
            "Walls block, and balls and crates are pushed. Hazards lose the run, pickups are collected and "
            "ladders are climbed.");
  const auto kind =
      common(bodies(every_kind), [](const Body& body) { return static_cast<std::size_t>(body.kind); });
  if (const auto picked = ui_.choice("kind", kind_names, kind))
    adjust("Change the kind of", every_kind,
           [&](Body& body) { body = as_kind(body, static_cast<Kind>(*picked)); });
}

void BodyRows::outline() {
  static constexpr std::array<std::string_view, 3> names{"box", "circle", "polygon"};
  constexpr Kinds shaped = kinds_where(is_shaped);
  if (bodies(shaped).empty()) return;
  const auto form = common(bodies(shaped), [](const Body& body) -> std::size_t {
    return body.shape.unturned().is_box() ? 0 : (body.shape.is_circle() ? 1 : 2);
  });
  ui_.label("Shape", "The Points tool makes a polygon of a box.");
  const auto picked = ui_.choice("shape", Words(names).first(form == 2 ? 3 : 2), form);
  if (!picked || picked == 2) return;
  adjust("Change the shape of", shaped, [&](Body& body) {
    const Vec2 size = within_limits(size_of(body));
    body = reshaped(body, picked == 0 ? Shape::box(size) : Shape::circle(std::min(size.x, size.y)));
  });
}

void BodyRows::control(const BodyProperty& property, VelocityMember /*part*/) {
  const auto on = [&](Axis axis) {
    return common(bodies(property.kinds), [axis](const Body& body) { return velocity_of(body)[axis]; });
  };
  const auto changed = ui_.wide_pair("velocity", {on(Axis::x), on(Axis::y)}, field_of(property));
  if (!changed) return;
  adjust(verb_for(property), property.kinds, [&](Body& body) {
    Velocity velocity = velocity_of(body);
    velocity[changed->first] = changed->second;
    set_velocity(body, velocity);
  });
}

void BodyRows::control(const BodyProperty& property, AngleMember /*part*/) {
  NumberField field = field_of(property);
  field.grain = fine_degree;
  const auto angle = common(bodies(property.kinds), [](const Body& body) { return body.shape.angle(); });
  if (const auto value = ui_.wide_number("angle", angle, field))
    adjust("Turn", property.kinds, [&](Body& body) {
      if (!is_made_of_tiles(&body)) body.shape = body.shape.turned(*value);
    });
}

void BodyRows::control(const BodyProperty& property, FineSpeed Body::*part) {
  const auto value = ui_.wide_number(std::string(property.key).c_str(), common(bodies(property.kinds), part),
                                     field_of(property));
  if (!value) return;
  adjust(verb_for(property), property.kinds, [&](Body& body) {
    if (!property.is_of_path || !body.path.empty()) body.*part = *value;
  });
}

void BodyRows::control(const BodyProperty& property, bool Body::*part) {
  const std::optional<bool> value = common(bodies(property.kinds), part);
  if (ui_.checkbox(std::string(property.key).c_str(), value ? "" : "mixed", value == true))
    adjust(fmt::format("Switch {} for", lower_case(property.label)), property.kinds,
           [&](Body& body) { body.*part = value != true; });
}

void BodyRows::control(const BodyProperty& property, std::int32_t Body::*part) {
  if (const auto value = ui_.number(std::string(property.key).c_str(), common(bodies(property.kinds), part),
                                    field_of(property)))
    adjust(verb_for(property), property.kinds, [&](Body& body) { body.*part = *value; });
}

void BodyRows::control(const BodyProperty& property, Vec2 Body::*part) {
  pair_field(std::string(property.key), verb_for(property), property.kinds, field_of(property), part,
             [part](Body& body, Vec2 value) { body.*part = value; });
}

template <WordValue T>
void BodyRows::control(const BodyProperty& property, T Body::*part) {
  const auto value = common(bodies(property.kinds),
                            [part](const Body& body) { return static_cast<std::size_t>(body.*part); });
  if (const auto picked = ui_.choice(std::string(property.key).c_str(), property.words, value))
    adjust(verb_for(property), property.kinds, [&](Body& body) { body.*part = static_cast<T>(*picked); });
}

void BodyRows::control(const BodyProperty& property, std::string Body::*part) {
  const auto text = common(bodies(property.kinds), part);
  if (parts_.focus == property.key) ImGuiPort::focus_next_widget();
  const int lines = text.value_or("").find('\n') == std::string::npos ? 1 : 3;
  if (const auto typed =
          ui_.text_field(std::string(property.key).c_str(), text.value_or(""), text ? "" : "mixed", lines))
    adjust(verb_for(property), property.kinds, [&](Body& body) { body.*part = *typed; });
}

void BodyRows::control(const BodyProperty& property, Color Body::*part) {
  if (const auto color = ui_.color(std::string(property.key).c_str(), bodies(property.kinds)[0]->*part))
    adjust(verb_for(property), property.kinds, [&](Body& body) { body.*part = *color; });
}

void BodyRows::control(const BodyProperty& property, Shape Body::* /*part*/) {
  pair_field(
      "size", "Resize", property.kinds, field_of(property), [](const Body& body) { return size_of(body); },
      [](Body& body, Vec2 size) {
        if (auto changed = resized(body, size)) body = *std::move(changed);
      });
}

void BodyRows::control(const BodyProperty& property, Art Body::* /*part*/) {
  const auto image = common(bodies(property.kinds), [](const Body& body) { return body.art.image; });
  const std::string name =
      !image ? "mixed" : (image->empty() ? "Built-in" : std::filesystem::path(*image).filename().string());
  if (ui_.button("art", {.text = name + "…", .width = std::max(Widgets::room(), 1.0)}))
    parts_.actions[type_.empty() ? "sprite" : "type_art"].run();
  ui_.label("Art size", "The picture's size on the field, which may differ from the box's.");
  pair_field(
      "art_size", "Resize the art of", property.kinds, {.min = 1},
      [](const Body& body) { return within_limits(picture_box(body, {}).size()); },
      [](Body& body, Vec2 size) { body.art.size = size; });
  ui_.label("Art offset", "From the box's top left to the picture's.");
  pair_field(
      "art_offset", "Offset the art of", property.kinds, {}, [](const Body& body) { return body.art.offset; },
      [](Body& body, Vec2 offset) { body.art.offset = offset; });
}

void BodyRows::link_button(Kinds kinds) {
  const bool linked = common(bodies(kinds), [](const Body& body) { return body.art.linked; }) == true;
  const Button look{.icon = linked ? icon::linked : icon::parted,
                    .tip = linked ? "The art is scaled with the box. Click to unlink them"
                                  : "The art keeps its own size. Click to scale it with the box again",
                    .lit = !linked};
  if (ui_.label_button("link", look))
    adjust(linked ? "Unlink the art of" : "Link the art of", kinds,
           [&](Body& body) { body.art.linked = !linked; });
}

void BodyRows::property(const BodyProperty& property) {
  const auto has_it = [&](const Body* body) {
    if (std::holds_alternative<AngleMember>(property.member))
      // Tiles stay on their grid, and Debug mode has the row only where it is in use.
      return !is_made_of_tiles(body) && (parts_.shown.mode() == Mode::edit || body->shape.angle() != 0);
    return !property.is_of_path || !body->path.empty();
  };
  if (property.label.empty() || std::ranges::none_of(bodies(property.kinds), has_it)) return;
  if (can_be_shared(property))
    mark_override([&](const Body& body, const BodyType& type) {
      return !property.same(body, inherited_by(body, type));
    });
  if (std::holds_alternative<Shape Body::*>(property.member)) link_button(property.kinds);
  ui_.label(property.label, property.help);
  std::visit([&](auto part) { control(property, part); }, property.member);
}

void BodyRows::mover_position() {
  if (!parts_.shown.moves_in_run()) {
    const BodyProperty& position = body_property("position");
    ui_.label("Start", position.help);
    return control(position, &Body::position);
  }
  const Cursor& cursor = parts_.shown.cursor();
  const BodyId id = selection_.ids().at(0);
  const BodyIndex index = find_body(parts_.editing.scene(), id);
  const Vec2 start = parts_.editing.scene().bodies[index].position;
  const Vec2 shown = cursor.now().placed(index).position;
  const std::string where = fmt::format("({}, {})", start.x, start.y);
  if (ui_.label_button("set_start", {.icon = icon::pin,
                                     .tip = "Make this the scene's start, in place of " + where,
                                     .enabled = shown != start}))
    adjust("Set the start of", every_kind, [&](Body& body) { body.position = within_limits(shown); });
  if (ui_.label_button("to_start",
                       {.icon = icon::restart,
                        .tip = "Put the body back at its start, " + where + ", in this run",
                        .enabled = shown != start},
                       1)) {
    if (cursor.phase()) parts_.playback.go_to_phase({});
    parts_.playback.place({{id, start}});
  }
  ui_.label(
      "Now",
      "Where the body is in this run. Changing it, or dragging the body, leaves the scene's start as it is.");
  // In mid-tick a change is made before the tick, so it is applied as a distance.
  if (const auto changed = ui_.pair("position", {shown.x, shown.y}))
    parts_.playback.place({{id, cursor.before_edit().placed(index).position +
                                    along(changed->first, changed->second - shown[changed->first])}});
}

}  // namespace shadowbox
