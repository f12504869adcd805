#pragma once

#include <shadowbox/scene.hpp>

#include <limits>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/scene/kinds.hpp"

namespace shadowbox {

/// A body's place in its scene's list, which is file order.
using BodyIndex = std::uint32_t;
inline constexpr BodyIndex no_body = std::numeric_limits<BodyIndex>::max();

inline constexpr std::size_t max_bodies = 1'000'000;
inline constexpr std::int32_t max_font_size = 1000;
inline constexpr std::int32_t max_image_side = 16'384;
/// Marks an image or a scene that is part of the program rather than a file.
inline constexpr std::string_view builtin_prefix = "builtin:";

inline Placed at_start(const Body& body) { return {&body.shape, body.position}; }

/// `no_body` when there is none.
BodyIndex find_body(const Scene& scene, BodyId id);
/// The same for many, at the cost of at most one pass through the scene.
std::vector<BodyIndex> find_bodies(const Scene& scene, std::span<const BodyId> ids);
/// The places in the scene of the bodies with these bodies' ids.
std::vector<BodyIndex> find_bodies(const Scene& scene, const std::vector<Body>& bodies);
/// The error offers the nearest name.
Result<BodyIndex> find_named_body(const Scene& scene, std::string_view name);
/// Above every id in use.
BodyId next_body_id(const Scene& scene);

/// Of its unturned shape.
inline Vec2 size_of(const Body& body) { return body.shape.unturned().bounds().size(); }
/// Round its unturned shape, on the field.
inline Box upright_box(const Body& body) { return Placed{&body.shape.unturned(), body.position}.bounds(); }
/// Gives it another shape, at the angle that it has.
inline void set_outline(Body& body, const Shape& shape) { body.shape = shape.turned(body.shape.angle()); }

/// The body with an unturned bounding box of this size. Its art is scaled too, unless the two are parted.
Result<Body> resized(Body body, Vec2 size);
/// Likewise with another shape, whose bounding box has the same top left.
Body reshaped(Body body, const Shape& shape);
/// The body as another kind, less what that kind cannot have.
Body as_kind(Body body, Kind kind);

/// Hands out names that no other body has.
class NameSource {
 public:
  explicit NameSource(const Scene& scene);
  /// `wanted` if it is free, and otherwise the same with the first free number: wall, wall2, wall3.
  std::string take(std::string_view wanted);

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, std::size_t> last_number_;
};

}  // namespace shadowbox
