#include "core/scene/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/scene/bodies.hpp"
#include "core/scene/route.hpp"

namespace shadowbox {
namespace {

using Elsewhere = BodyProperty::Elsewhere;

constexpr Kinds shaped_kinds = kinds_where(is_shaped);

constexpr Kinds travelling_kinds = mask_of(Kind::wall) | mask_of(Kind::hazard) | mask_of(Kind::pickup);

constexpr std::int64_t max_angle = 36'000 * fine_degree;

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
                 .help = "The hitbox, or the bounding box of a polygon or a circle.",
                 .member = &Body::shape,
                 .kinds = shaped_kinds,
                 .elsewhere = Elsewhere::settable,
                 .affects_tick = true,
                 .tunable = true,
                 .min = 1},
    BodyProperty{.key = "angle",
                 .label = "Angle",
                 .help = "Clockwise, about its middle. Position and Size stay those of the unturned shape.",
                 .member = AngleMember{},
                 .kinds = shaped_kinds,
                 .affects_tick = true,
                 .tunable = true,
                 .unit = "°",
                 .is_speed = true,
                 .min = -max_angle,
                 .max = max_angle,
                 .format = 3},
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
                 .member = VelocityMember{},
                 .kinds = kinds_where(is_pushable),
                 .affects_tick = true,
                 .tunable = true,
                 .unit = "px/tick",
                 .is_speed = true,
                 .min = -max_speed,
                 .max = max_speed},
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
    BodyProperty{
        .key = "spring",
        .label = "Spring",
        .help = "The upward speed that it gives a player who stands on it, in a platformer. 0 for none.",
        .member = &Body::spring,
        .kinds = mask_of(Kind::wall),
        .affects_tick = true,
        .tunable = true,
        .unit = "px/tick",
        .is_speed = true,
        .min = 0,
        .max = max_nudged_speed,
        .usual_max = 30 * fine_pixel,
        .format = 2},
    BodyProperty{.key = "path",
                 .label = "Path",
                 .help = "It travels through these points and back, or round and round if they end where it "
                         "starts. Bodies with the same path and speed move as one.",
                 .member = &Body::path,
                 .kinds = travelling_kinds,
                 .affects_tick = true,
                 .format = 2},
    BodyProperty{.key = "speed",
                 .label = "Path speed",
                 .help = "How far it goes along its path in one tick.",
                 .member = &Body::speed,
                 .kinds = travelling_kinds,
                 .affects_tick = true,
                 .tunable = true,
                 .unit = "px/tick",
                 .is_speed = true,
                 .min = 1,
                 .max = max_path_speed,
                 .usual_max = 8 * fine_pixel,
                 .format = 2,
                 .is_of_path = true},
    BodyProperty{.key = "needs",
                 .label = "Needs",
                 .help = "A wall that needs pickups is a door, and opens once they are collected. A goal "
                         "does not count until then.",
                 .member = &Body::needs,
                 .kinds = mask_of(Kind::wall) | mask_of(Kind::goal),
                 .affects_tick = true,
                 .format = 2},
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
    BodyProperty{.key = "properties",
                 .label = "Your values",
                 .help = "Anything that your own game wants to know about this body. No rule reads them.",
                 .member = &Body::properties,
                 .format = 2},
    BodyProperty{.key = "from_layer", .member = &Body::from_layer, .min = 0, .format = 2},
    BodyProperty{.key = "from_object", .member = &Body::from_object, .min = 0, .format = 2},
    BodyProperty{.key = "copy_of", .member = &Body::copy_of, .min = 0, .format = 3},
    BodyProperty{.key = "renamed_copy", .member = &Body::renamed_copy, .format = 3},
};

template <class T, class Parsed>
Result<void> store(T& target, Result<Parsed> parsed) {
  if (!parsed) return parsed.error();
  target = static_cast<T>(*std::move(parsed));
  return {};
}

/// Calls `take(item)` for each part of a list, until one fails. "none" has no parts.
template <class Take>
Result<void> for_items(std::string_view list, char separator, Take take) {
  if (lower_case(list) == "none") return {};
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(separator, start), list.size());
    if (auto taken = take(trimmed(list.substr(start, end - start))); !taken) return taken;
    start = end + 1;
  }
  return {};
}

Result<void> parse_path(std::string_view text, Body& body) {
  std::vector<Vec2> path;
  auto read = for_items(text, ';', [&](std::string_view point) {
    return store(path.emplace_back(), parse_pair(point, -max_coordinate, max_coordinate));
  });
  if (!read) return Error{read.error().message + "; a path is written as 60,0;60,40"};
  if (auto fits = check_path(path); !fits) return fits;
  set_path(body, std::move(path));
  return {};
}

Result<void> parse_needs(std::string_view text, Needs& needs) {
  needs = {lower_case(text) == "all"};
  return for_items(needs.all ? "" : text, ',', [&](std::string_view name) {
    return store(needs.names.emplace_back(), Result{std::string(name)});
  });
}

Result<void> parse_velocity(const BodyProperty& property, std::string_view text, Body& body) {
  const auto parts = split_pair(text);
  if (!parts) return parts.error();
  const auto x = property.parse_number((*parts)[0]);
  const auto y = property.parse_number((*parts)[1]);
  if (!x || !y) return x ? y.error() : x.error();
  set_velocity(body, {*x, *y});
  return {};
}

}  // namespace

bool BodyProperty::same(const Body& a, const Body& b) const {
  return std::visit(ByType{[&](VelocityMember) { return velocity_of(a) == velocity_of(b); },
                           [&](AngleMember) { return a.shape.angle() == b.shape.angle(); },
                           [&](Shape Body::*) { return a.shape.unturned() == b.shape.unturned(); },
                           [&](auto part) { return a.*part == b.*part; }},
                    member);
}

void BodyProperty::copy(const Body& from, Body& to) const {
  std::visit(
      ByType{[&](VelocityMember) { set_velocity(to, velocity_of(from)); },
             [&](AngleMember) { to.shape = to.shape.turned(from.shape.angle()); },
             [&](Shape Body::*) { set_outline(to, from.shape); }, [&](auto part) { to.*part = from.*part; }},
      member);
}

bool BodyProperty::is_default(const Body& body) const {
  static const Body plain;
  return same(body, plain);
}

Result<std::int64_t> BodyProperty::parse_number(std::string_view text) const {
  if (is_speed) return parse_fine(text, min, max);
  const auto whole = parse_whole(text, static_cast<std::int32_t>(min), static_cast<std::int32_t>(max));
  if (!whole) return whole.error();
  return *whole;
}

std::string BodyProperty::number_text(std::int64_t value) const {
  return is_speed ? fine_text(value) : std::to_string(value);
}

Result<void> BodyProperty::parse(std::string_view text, Body& body) const {
  if (!belongs_to(body.kind) && elsewhere != Elsewhere::settable)
    return Error{fmt::format("a {} has no {}", name_of(body.kind), key)};
  if (is_of_path && body.path.empty()) return Error{fmt::format("a body with no path has no {}", key)};
  const auto pair = [&] {
    return parse_pair(text, static_cast<std::int32_t>(min), static_cast<std::int32_t>(max));
  };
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
             [&](VelocityMember) { return parse_velocity(*this, text, body); },
             [&](AngleMember) {
               const auto angle = parse_number(text);
               return angle ? store(body.shape, Result{body.shape.turned(*angle)}) : angle.error();
             },
             [&](FineSpeed Body::*part) { return store(body.*part, parse_number(text)); },
             [&](std::vector<Vec2> Body::*) { return parse_path(text, body); },
             [&](Needs Body::*part) { return parse_needs(text, body.*part); },
             [](Properties Body::*) -> Result<void> {
               return Error{"properties are set in the editor or in the file"};
             },
             [](Art Body::*) -> Result<void> { return Error{"art is chosen in the editor or in the file"}; }},
      member);
}

Result<void> BodyProperty::check_owner(const Body& body) const {
  const bool lacks_path = is_of_path && body.path.empty();
  if (elsewhere != Elsewhere::refused || (belongs_to(body.kind) && !lacks_path) || is_default(body))
    return {};
  if (lacks_path) return Error{"found it on a body with no path, expected it only with one"};
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < kind_names.size(); ++i) {
    if (belongs_to(static_cast<Kind>(i))) names.push_back(kind_names[i]);
  }
  return Error{
      fmt::format("found it on a {}, expected it only on a {}", name_of(body.kind), listed(names, "or a"))};
}

std::span<const BodyProperty> body_properties() { return property_table; }

const BodyProperty& body_property(std::string_view key) {
  const std::span<const BodyProperty> all = property_table;
  const auto found = std::ranges::find(all, key, &BodyProperty::key);
  assert(found != all.end());
  return *found;
}

bool play_alike(const Body& a, const Body& b) {
  const auto alike = [&](const BodyProperty& property) {
    return !property.affects_tick || !property.belongs_to(a.kind) || property.same(a, b);
  };
  return a.kind == b.kind && (!is_shaped(a.kind) || std::ranges::all_of(property_table, alike));
}

}  // namespace shadowbox
