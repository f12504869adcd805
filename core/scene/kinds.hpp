#pragma once

// The one declaration of each kind of body.

#include <shadowbox/scene.hpp>

#include <array>
#include <string_view>

namespace shadowbox {

struct KindRow {
  std::string_view name;
  bool solid = false;
  bool moves = false;
  bool pushable = false;
  /// Of a new one. With none it needs no shape, and takes no part in play.
  Vec2 usual_size;
  /// Its built-in sheet, which has its name, holds frames of the usual size: this many, or as many for each
  /// facing. With none the sheet is one picture.
  std::int32_t frames = 0;
  bool frames_by_facing = false;
  /// What its art comes to from far away.
  Color color;
  /// A letter of Font Awesome 4.
  const char* icon = "";
};

/// In the order of the enumeration.
inline constexpr std::array kind_rows{
    KindRow{.name = "player",
            .solid = true,
            .moves = true,
            .usual_size = {20, 30},
            .frames = 3,
            .frames_by_facing = true,
            .color = {0xff, 0x4d, 0x4d},
            .icon = "\uf183"},
    KindRow{.name = "ball",
            .solid = true,
            .moves = true,
            .pushable = true,
            .usual_size = {16, 16},
            .frames = 2,
            .color = {0xff, 0xff, 0xff},
            .icon = "\uf1e3"},
    KindRow{.name = "crate",
            .solid = true,
            .moves = true,
            .pushable = true,
            .usual_size = {32, 32},
            .color = {0xc8, 0x8f, 0x4a},
            .icon = "\uf1b2"},
    KindRow{
        .name = "wall", .solid = true, .usual_size = {32, 32}, .color = {0x7d, 0x86, 0x99}, .icon = "\uf009"},
    KindRow{.name = "goal", .usual_size = {32, 64}, .color = {0x3d, 0xdc, 0xa5}, .icon = "\uf024"},
    KindRow{.name = "label", .color = {0xff, 0xff, 0xff}, .icon = "\uf031"},
    KindRow{.name = "hazard", .usual_size = {32, 16}, .color = {0xff, 0x70, 0x43}, .icon = "\uf0e7"},
    KindRow{.name = "pickup", .usual_size = {16, 16}, .color = {0xf0, 0xe4, 0x42}, .icon = "\uf219"},
    KindRow{.name = "ladder", .usual_size = {16, 96}, .color = {0xc8, 0x8f, 0x4a}, .icon = "\uf0c9"},
    KindRow{.name = "decoration", .usual_size = {32, 32}, .color = {0x6a, 0xa8, 0x4f}, .icon = "\uf06c"},
};

constexpr const KindRow& row_of(Kind kind) { return kind_rows[static_cast<std::size_t>(kind)]; }

constexpr bool is_solid(Kind kind) { return row_of(kind).solid; }
constexpr bool is_mover(Kind kind) { return row_of(kind).moves; }
constexpr bool is_pushable(Kind kind) { return row_of(kind).pushable; }
constexpr bool is_shaped(Kind kind) { return row_of(kind).usual_size != Vec2{}; }

inline constexpr auto kind_names = [] {
  std::array<std::string_view, kind_rows.size()> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = kind_rows[i].name;
  return names;
}();

/// A set of kinds.
using Kinds = unsigned;
inline constexpr Kinds every_kind = (1U << kind_rows.size()) - 1;
constexpr Kinds mask_of(Kind kind) { return 1U << static_cast<unsigned>(kind); }
constexpr Kinds kinds_where(bool (*holds)(Kind)) {
  Kinds kinds = 0;
  for (std::size_t i = 0; i < kind_rows.size(); ++i) kinds |= holds(static_cast<Kind>(i)) ? 1U << i : 0U;
  return kinds;
}

}  // namespace shadowbox
