#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "core/run/pair_words.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

std::string real_text(double value, int digits) {
  if (value == 0 || !(std::abs(value) >= 1e-9 && std::abs(value) < 1e15))
    return fmt::format("{:.{}g}", value + 0.0, std::min(digits, 6));
  std::string text = fmt::format(
      "{:.{}f}", value, std::max(digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 1));
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string axis_name(Point axis) {
  if (axis.x == 0 || axis.y == 0) return axis.y == 0 ? "X" : "Y";
  return fmt::format("({}, {})", real_text(axis.x, 3), real_text(axis.y, 3));
}

PairVerdict judge(const PairView& view) {
  // Shadows that touch on one axis say nothing if another has a real gap, so look at them all.
  const std::vector<Shadows>& axes = view.axes;
  if (const auto gap = std::ranges::find_if(axes, [](const Shadows& each) { return each.shared < 0; });
      gap != axes.end())
    return {Verdict::separated,
            fmt::format("Separated on {} by {}", axis_name(gap->axis), length_text(-gap->shared, *gap))};
  if (const auto touch = std::ranges::find(axes, 0, &Shadows::shared); touch != axes.end())
    return {Verdict::touching, fmt::format("Only touching on {}: no collision", axis_name(touch->axis))};
  return {Verdict::overlapping, fmt::format("Overlap on {} axes: they collide",
                                            axes.size() == 2 ? "both" : fmt::format("all {}", axes.size()))};
}

std::string end_text(double end, const Shadows& shadows) {
  // Ends that differ must not look alike.
  if (!shadows.fractional && shadows.is_slanted()) {
    const double apart = std::abs(shadows.in_pixels(shadows.shared));
    const int decimals =
        apart == 0 ? 1 : std::clamp(static_cast<int>(std::ceil(-std::log10(apart) + 0.31)), 1, 9);
    return fmt::format("{:.{}f}", shadows.in_pixels(end) + 0.0, decimals);
  }
  if (shadows.fractional && shadows.shared != 0 && std::abs(shadows.shared) < std::abs(end) * 1e-13)
    return fmt::format("{}", end);
  // Far from a touch, the last digits of a turned body's corner say nothing.
  const int plain_digits = shadows.is_slanted() ? 6 : 9;
  if (shadows.fractional) return real_text(end, std::abs(shadows.shared) > 0.01 ? plain_digits : 15);
  return end == std::floor(end) ? fmt::format("{:.0f}", end + 0.0) : fmt::format("{:.2f}", end);
}

std::string length_text(double length, const Shadows& shadows) {
  const double pixels = shadows.in_pixels(length);
  if (shadows.fractional)
    return real_text(pixels > std::numeric_limits<double>::min() ? pixels : 0, 7) + " px";
  return pixels < 0.005 ? "under 0.01 px" : rounded_text(pixels) + " px";
}

std::string projection_text(const Shadows& shadows) {
  const auto end = [&](double value) { return end_text(value, shadows); };
  const Ends a = shadows.a;
  const Ends b = shadows.b;
  if (shadows.overlaps())
    return fmt::format("{} > {} and {} < {}: {} shared", end(a.max), end(b.min), end(a.min), end(b.max),
                       length_text(shadows.shared, shadows));
  const std::string result =
      shadows.shared == 0 ? "touching, nothing shared" : "a gap of " + length_text(-shadows.shared, shadows);
  return shadows.a_is_before() ? fmt::format("{} ≤ {}: {}", end(a.max), end(b.min), result)
                               : fmt::format("{} ≥ {}: {}", end(a.min), end(b.max), result);
}

std::string push_out_text(const PairView& view) {
  const auto part = [&](double value) {
    return view.axes[0].fractional ? real_text(value, 7) : rounded_text(value);
  };
  return fmt::format("({}, {})", part(view.push_out->x), part(view.push_out->y));
}

std::string change_text(const Figure& from, const Figure& to) {
  if (from.gone != to.gone) return to.gone ? "is gone" : "appears";
  std::vector<std::string> parts;
  for (const auto& [name, old, now] : {std::tuple{"x", from.position.x, to.position.x},
                                       {"y", from.position.y, to.position.y},
                                       {"w", from.size.x, to.size.x},
                                       {"h", from.size.y, to.size.y},
                                       {"angle", from.angle, to.angle}}) {
    if (old != now) parts.push_back(fmt::format("{} {} → {}", name, real_text(old), real_text(now)));
  }
  return parts.empty() ? "stays" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace shadowbox
