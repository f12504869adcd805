#pragma once

#include <shadowbox/scene.hpp>
#include <span>

#include "core/geometry/figure.hpp"

namespace shadowbox {

/// How an engine counts.
struct Layout {
  /// What x and y are of. `corner` has the least of both, which is the top left unless Y points up.
  enum class Anchor : std::uint8_t { corner, center, bottom };

  Anchor anchor = Anchor::corner;
  bool y_up = false;
  double scale = 1;

  /// From a figure as a row gives it. With Y up, `height` is where 0 goes.
  Figure place(Figure given, double height) const;
  bool operator==(const Layout&) const = default;
};
inline constexpr std::array<std::string_view, 3> anchor_names{"corner", "center", "bottom"};

/// If most of these bodies, as their rows give them, do not fit the scene: a layout in which they do.
std::optional<Layout> better_layout(const Layout& layout, const Scene& over, std::span<const Figure> samples);
/// "--anchor center --y-up".
std::string flags_of(const Layout& layout);

}  // namespace shadowbox
