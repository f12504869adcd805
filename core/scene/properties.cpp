#include "core/scene/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

using Elsewhere = BodyProperty::Elsewhere;

constexpr Kinds shaped_kinds = kinds_where(is_shaped);

constexpr std::array property_table{
    BodyProperty{.key = "position",
                 .label = "Position",
                 .help = "Where the scene puts the body's top left at tick 0. This is what is saved.",
                 .member = &Body::position,
                 .always_saved = every_kind,
                 .required = true,
                 .affects_tick = true},
    BodyProperty{.key = "size",
                 .label = "Size",
                 .help = "The collision box, or a polygon's bounding box.",
                 .member = &Body::shape,
                 .kinds = shaped_kinds,
                 .elsewhere = Elsewhere::settable,
                 .affects_tick = true,
                 .tunable = true,
                 .min = 1},
    BodyProperty{.key = "facing",
                 .label = "Facing",
                 .help = "The way that the player faces at the start.",
                 .member = &Body::facing,
                 .kinds = mask_of(Kind::player),
                 .always_saved = mask_of(Kind::player),
                 .elsewhere = Elsewhere::settable,
                 .affects_tick = true,
                 .words = facing_names},
    BodyProperty{.key = "velocity",
                 .label = "Velocity",
                 .help = "The body drifts at this many pixels a tick, and rebounds from what it meets.",
                 .member = &Body::velocity,
                 .kinds = kinds_where(is_pushable),
                 .affects_tick = true,
                 .tunable = true,
                 .unit = "px/tick",
                 .is_speed = true,
                 .min = -max_coordinate * 100,
                 .max = max_coordinate * 100},
    BodyProperty{.key = "one_way",
                 .label = "One-way",
                 .help = "Solid only to a body that comes down on its top. Classic treats it as any wall.",
                 .member = &Body::one_way,
                 .kinds = mask_of(Kind::wall),
                 .affects_tick = true,
                 .tunable = true},
    BodyProperty{.key = "accepts",
                 .label = "Accepts",
                 .help = "The level is won when every goal overlaps a body of its kind.",
                 .member = &Body::accepts,
                 .kinds = mask_of(Kind::goal),
                 .always_saved = mask_of(Kind::goal),
                 .affects_tick = true,
                 .tunable = true,
                 .words = mover_kind_names},
    BodyProperty{.key = "text",
                 .label = "Text",
                 .member = &Body::text,
                 .kinds = mask_of(Kind::label),
                 .elsewhere = Elsewhere::kept,
                 .tunable = true},
    BodyProperty{.key = "font_size",
                 .label = "Text size",
                 .member = &Body::font_size,
                 .kinds = mask_of(Kind::label),
                 .always_saved = mask_of(Kind::label),
                 .elsewhere = Elsewhere::kept,
                 .tunable = true,
                 .min = 1,
                 .max = max_font_size,
                 .usual_max = 96},
    BodyProperty{.key = "color",
                 .label = "Colour",
                 .member = &Body::color,
                 .kinds = mask_of(Kind::label),
                 .always_saved = mask_of(Kind::label),
                 .elsewhere = Elsewhere::kept,
                 .tunable = true},
    BodyProperty{.key = "art",
                 .label = "Art",
                 .help = "Opens the Sprite tab, where you choose an image and pick its frames.",
                 .member = &Body::art,
                 .kinds = shaped_kinds,
                 .elsewhere = Elsewhere::kept},
    BodyProperty{.key = "hidden",
                 .label = "Hidden",
                 .help = "Not drawn or picked while editing. It still collides, and shows in play.",
                 .member = &Body::hidden},
    BodyProperty{.key = "locked",
                 .label = "Locked",
                 .help = "The pointer passes through it, and it cannot be dragged or deleted.",
                 .member = &Body::locked},
};

template <class T, class Parsed>
Result<void> store(T& target, Result<Parsed> parsed) {
  if (!parsed) return parsed.error();
  target = static_cast<T>(*std::move(parsed));
  return {};
}

}  // namespace

bool BodyProperty::is_default(const Body& body) const {
  static const Body plain;
  return same(body, plain);
}

Result<std::int32_t> BodyProperty::parse_number(std::string_view text) const {
  return is_speed ? parse_hundredths(text, min, max) : parse_whole(text, min, max);
}

std::string BodyProperty::number_text(std::int32_t value) const {
  return is_speed ? decimal_text(value) : std::to_string(value);
}

Result<void> BodyProperty::parse(std::string_view text, Body& body) const {
  if (!belongs_to(body.kind) && elsewhere != Elsewhere::settable)
    return Error{fmt::format("a {} has no {}", name_of(body.kind), key)};
  const auto pair = [&] { return parse_pair(text, is_speed ? parse_hundredths : parse_whole, min, max); };
  return std::visit(
      ByType{[&](bool Body::*part) { return store(body.*part, parse_flag(text)); },
             [&](std::int32_t Body::*part) { return store(body.*part, parse_number(text)); },
             [&](Vec2 Body::*part) { return store(body.*part, pair()); },
             [&]<WordValue T>(T Body::*part) { return store(body.*part, parse_word(text, words)); },
             [&](std::string Body::*part) { return store(body.*part, Result{std::string(text)}); },
             [&](Color Body::*part) { return store(body.*part, parse_color(text)); },
             [&](Shape Body::*) {
               const auto size = pair();
               return size ? store(body, resized(body, *size)) : size.error();
             },
             [](Art Body::*) -> Result<void> { return Error{"art is chosen in the editor or in the file"}; }},
      member);
}

Result<void> BodyProperty::check_kind(const Body& body) const {
  if (elsewhere != Elsewhere::refused || belongs_to(body.kind) || is_default(body)) return {};
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < kind_names.size(); ++i) {
    if (belongs_to(static_cast<Kind>(i))) names.push_back(kind_names[i]);
  }
  return Error{
      fmt::format("found it on a {}, expected it only on a {}", name_of(body.kind), listed(names, "or a"))};
}

std::span<const BodyProperty> body_properties() { return property_table; }

const BodyProperty& body_property(std::string_view key) {
  const auto* found = std::ranges::find(property_table, key, &BodyProperty::key);
  assert(found != property_table.end());
  return *found;
}

bool play_alike(const Body& a, const Body& b) {
  const auto alike = [&](const BodyProperty& property) {
    return !property.affects_tick || !property.belongs_to(a.kind) || property.same(a, b);
  };
  return a.kind == b.kind && (!is_shaped(a.kind) || std::ranges::all_of(property_table, alike));
}

}  // namespace shadowbox
