#pragma once

// The one declaration of each property of a body. The scene file and so the TMX export, validation, `--set`,
// the inspector, what-if and the staleness of an answer all read it.

#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>

#include <span>
#include <variant>

#include "core/geometry/boxes.hpp"
#include "core/scene/speeds.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

/// Stands for `Body::velocity`.
struct VelocityMember {};
/// Stands for the angle of `Body::shape`. That member itself stands for the unturned shape.
struct AngleMember {};

struct BodyProperty {
  /// Its type too. An enumeration is a word, a `Vec2` a pair of numbers, and a list of them a path.
  using Member = std::variant<bool Body::*, std::int32_t Body::*, Vec2 Body::*, Facing Body::*, Kind Body::*,
                              std::string Body::*, Color Body::*, Shape Body::*, Art Body::*, VelocityMember,
                              AngleMember, FineSpeed Body::*, std::vector<Vec2> Body::*, Needs Body::*,
                              Properties Body::*>;
  /// What becomes of it on a kind that does not have it: a file is refused, a file keeps it unused, or
  /// `--set` takes it as well.
  enum class Elsewhere : std::uint8_t { refused, kept, settable };

  std::string_view key;
  /// With none it is not in the inspector.
  std::string_view label;
  std::string_view help;
  Member member;
  /// The kinds that have it, and those on which it is saved even at its default.
  Kinds kinds = every_kind;
  Kinds always_saved = 0;
  Elsewhere elsewhere = Elsewhere::refused;
  bool required = false;
  bool affects_tick = false;
  /// Whether it is on offer while debugging, and not only while editing.
  bool tunable = false;

  // For numbers. A speed is held in ten-thousandths, as an angle is, and so is its range.
  std::string_view unit = "px";
  bool is_speed = false;
  std::int64_t min = -max_coordinate;
  std::int64_t max = max_coordinate;
  /// The top of the range that is worth a slider.
  std::int64_t usual_max = 0;
  /// For a word.
  Words words;
  /// The version of the file format that brought it.
  int format = 1;
  /// Whether it means nothing without a path.
  bool is_of_path = false;

  bool belongs_to(Kind kind) const { return (kinds & mask_of(kind)) != 0; }
  bool same(const Body& a, const Body& b) const;
  bool is_default(const Body& body) const;
  void copy(const Body& from, Body& to) const;

  Result<std::int64_t> parse_number(std::string_view text) const;
  std::string number_text(std::int64_t value) const;
  /// Sets it from text, as `--set` gives it.
  Result<void> parse(std::string_view text, Body& body) const;
  /// Refuses it on a body that cannot have it.
  Result<void> check_owner(const Body& body) const;
};

/// In the order of the inspector and of a saved file. A body's name and kind are not among them.
std::span<const BodyProperty> body_properties();
/// It must exist.
const BodyProperty& body_property(std::string_view key);

/// Whether no tick could tell the two apart.
bool play_alike(const Body& a, const Body& b);

/// One function of several, for visiting a property's member.
template <class... Cases>
struct ByType : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
ByType(Cases...) -> ByType<Cases...>;

template <class T>
concept WordValue = std::is_enum_v<T>;

}  // namespace shadowbox
