#include "core/scene/bodies.hpp"

#include <fmt/core.h>

#include "core/geometry/shape.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

/// Ids rise with file order until bodies are reordered, so this nearly always finds it.
BodyIndex find_by_halving(const Scene& scene, BodyId id) {
  std::size_t low = 0;
  for (std::size_t high = scene.bodies.size(); low + 1 < high;) {
    const std::size_t middle = (low + high) / 2;
    (scene.bodies[middle].id <= id ? low : high) = middle;
  }
  return low < scene.bodies.size() && scene.bodies[low].id == id ? static_cast<BodyIndex>(low) : no_body;
}

}  // namespace

BodyIndex find_body(const Scene& scene, BodyId id) {
  if (const BodyIndex index = find_by_halving(scene, id); index != no_body) return index;
  const auto found = std::ranges::find(scene.bodies, id, &Body::id);
  return found == scene.bodies.end() ? no_body : static_cast<BodyIndex>(found - scene.bodies.begin());
}

std::vector<BodyIndex> find_bodies(const Scene& scene, std::span<const BodyId> ids) {
  std::vector<BodyIndex> found;
  found.reserve(ids.size());
  std::unordered_multimap<BodyId, std::size_t> missed;
  for (const BodyId id : ids) {
    const std::size_t next = found.empty() ? 0 : std::size_t{found.back()} + 1;
    const bool follows = next < scene.bodies.size() && scene.bodies[next].id == id;
    found.push_back(follows ? static_cast<BodyIndex>(next) : find_by_halving(scene, id));
    if (found.back() == no_body) missed.emplace(id, found.size() - 1);
  }
  for (BodyIndex i = 0; i < scene.bodies.size() && !missed.empty(); ++i) {
    while (const auto entry = missed.extract(scene.bodies[i].id)) found[entry.mapped()] = i;
  }
  return found;
}

std::vector<BodyIndex> find_bodies(const Scene& scene, const std::vector<Body>& bodies) {
  std::vector<BodyId> ids(bodies.size());
  std::ranges::transform(bodies, ids.begin(), &Body::id);
  return find_bodies(scene, ids);
}

Result<BodyIndex> find_named_body(const Scene& scene, std::string_view name) {
  const auto found = std::ranges::find(scene.bodies, name, &Body::name);
  if (found != scene.bodies.end()) return static_cast<BodyIndex>(found - scene.bodies.begin());
  if (scene.bodies.empty()) return Error{fmt::format("no body is named {}: there are none", in_quotes(name))};
  std::vector<std::string_view> names;
  names.reserve(scene.bodies.size());
  for (const Body& body : scene.bodies) names.emplace_back(body.name);
  return Error{fmt::format("no body is named {}; the nearest is {}", in_quotes(name),
                           in_quotes(nearest_word(name, names)))};
}

BodyId next_body_id(const Scene& scene) {
  BodyId highest = 0;
  for (const Body& body : scene.bodies) highest = std::max(highest, body.id);
  return highest + 1;
}

Result<Body> resized(Body body, Vec2 size) {
  auto shape = resized(body.shape.unturned(), size);
  if (!shape) return shape.error();
  return reshaped(std::move(body), *shape);
}

Body reshaped(Body body, const Shape& shape) {
  const Vec2 old_size = size_of(body);
  const Vec2 size = shape.bounds().size();
  body.position = within_limits(body.position + body.shape.unturned().bounds().min - shape.bounds().min);
  set_outline(body, shape);
  Art& art = body.art;
  if (art.linked) {
    art.offset = rescaled(art.offset, old_size, size);
    if (art.size) {
      const Vec2 scaled = rescaled(*art.size, old_size, size);
      art.size = Vec2{std::max(scaled.x, 1), std::max(scaled.y, 1)};
    }
  } else if (!art.size) {
    art.size = old_size;
  }
  return body;
}

Body as_kind(Body body, Kind kind) {
  const Body plain;
  body.kind = kind;
  for (const BodyProperty& property : body_properties()) {
    if (!property.check_owner(body)) property.copy(plain, body);
  }
  if (kind == Kind::label && body.text.empty()) body.text = body.name;
  if (is_shaped(kind) && body.shape == plain.shape) body.shape = Shape::box({32, 32});
  return body;
}

NameSource::NameSource(const Scene& scene) {
  taken_.reserve(scene.bodies.size());
  for (const Body& body : scene.bodies) taken_.insert(body.name);
}

std::string NameSource::take(std::string_view wanted) {
  if (taken_.emplace(wanted).second) return std::string(wanted);
  const std::string stem(wanted.substr(0, wanted.find_last_not_of("0123456789") + 1));
  std::size_t& number = last_number_.try_emplace(stem, 1).first->second;
  while (true) {
    std::string name = stem + std::to_string(++number);
    if (taken_.insert(name).second) return name;
  }
}

}  // namespace shadowbox
