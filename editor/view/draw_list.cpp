#include "editor/view/draw_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace shadowbox {
namespace {

/// The stretch of a line, as distances from its start, that lies within an area.
std::pair<double, double> stretch_within(Point from, Point direction, double distance, const Rect& area) {
  std::pair range{0.0, distance};
  for (const Axis axis : both_axes) {
    if (direction[axis] == 0) {
      if (from[axis] < area.min[axis] || from[axis] > area.max[axis]) return {0, 0};
      continue;
    }
    const double a = (area.min[axis] - from[axis]) / direction[axis];
    const double b = (area.max[axis] - from[axis]) / direction[axis];
    range = {std::max(range.first, std::min(a, b)), std::min(range.second, std::max(a, b))};
  }
  return range;
}

}  // namespace

double signed_area(std::span<const Point> points) {
  double twice = 0;
  for (std::size_t i = 1; i + 1 < points.size(); ++i)
    twice += dot(perpendicular(points[i] - points[0]), points[i + 1] - points[0]);
  return twice / 2;
}

std::vector<Point> intersection(std::span<const Point> subject, std::span<const Point> window) {
  const double winding = signed_area(window);
  if (winding == 0) return {};
  std::vector<Point> kept(subject.begin(), subject.end());
  for (std::size_t edge = 0; edge < window.size(); ++edge) {
    const Point inward =
        perpendicular(window[(edge + 1) % window.size()] - window[edge]) * (winding > 0 ? 1 : -1);
    const std::vector<Point> before = std::exchange(kept, {});
    for (std::size_t i = 0; i < before.size(); ++i) {
      const Point next = before[(i + 1) % before.size()];
      const double here = dot(before[i] - window[edge], inward);
      const double there = dot(next - window[edge], inward);
      if (here >= 0) kept.push_back(before[i]);
      if (here * there < 0) kept.push_back(before[i] + (next - before[i]) * (here / (here - there)));
    }
  }
  return kept;
}

void DrawList::add(std::span<const Point> points, Color color, bool smooth, const Texturing& texturing) {
  if (points.size() < 3) return;
  items_.emplace_back(Fill{points_.size(), points.size(), color, smooth, texturing});
  points_.insert(points_.end(), points.begin(), points.end());
}

void DrawList::rect(const Rect& area, Color color, const Texturing& texturing) {
  // A sprite keeps its exact edges, or its last row could show the frame next to it.
  Rect cut = texturing.image ? area : Rect{rounded(area.min), rounded(area.max)};
  for (const Axis axis : both_axes) {
    cut.max[axis] = std::min(std::max(cut.max[axis], cut.min[axis] + 1), clip.max[axis]);
    cut.min[axis] = std::max(cut.min[axis], clip.min[axis]);
    if (cut.min[axis] >= cut.max[axis]) return;
  }
  add(cut.corners(), color, false, texturing);
}

void DrawList::polygon(std::span<const Point> points, Color color, const Texturing& texturing) {
  if (std::ranges::all_of(points, [this](Point point) { return clip.contains(point); }))
    return add(points, color, true, texturing);
  add(intersection(points, clip.corners()), color, true, texturing);
}

void DrawList::rounded_rect(const Rect& area, double radius, Color color) {
  constexpr int steps = 5;
  radius = std::min({radius, area.size().x / 2, area.size().y / 2});
  const std::array centres = area.grown(-radius).corners();
  std::vector<Point> points;
  for (std::size_t corner = 0; corner < centres.size(); ++corner) {
    for (int step = 0; step <= steps; ++step) {
      const double angle =
          (static_cast<double>(corner) + 2 + static_cast<double>(step) / steps) * std::numbers::pi / 2;
      const Point point = centres[corner] + Point{std::cos(angle), std::sin(angle)} * radius;
      if (points.empty() || (length(point - points.back()) > 0.01 && length(point - points.front()) > 0.01))
        points.push_back(point);
    }
  }
  polygon(points, color);
}

void DrawList::disc(Point centre, double radius, Color color) {
  if (clip.grown(radius).contains(centre)) rounded_rect(Rect{centre, centre}.grown(radius), radius, color);
}

void DrawList::segment(Point from, Point to, const Stroke& stroke) {
  const Point side = perpendicular(unit(to - from)) * (stroke.width / 2);
  if (from.x != to.x && from.y != to.y)
    return polygon(std::array{from + side, to + side, to - side, from - side}, stroke.color);
  const Axis thin = from.x == to.x ? Axis::x : Axis::y;
  Rect area = between(from, to);
  area.min[thin] = std::round(from[thin] - stroke.width / 2);
  area.max[thin] = area.min[thin] + std::round(stroke.width);
  rect(area, stroke.color);
}

void DrawList::line(Point from, Point to, const Stroke& stroke) {
  const Point direction = unit(to - from);
  const auto [start, end] = stretch_within(from, direction, length(to - from), clip.grown(stroke.width));
  if (start >= end) return;
  if (stroke.dash == 0) return segment(from + direction * start, from + direction * end, stroke);
  const double period = 2 * stroke.dash;
  for (double at = std::floor(start / period) * period; at < end; at += period) {
    segment(from + direction * at, from + direction * std::min(at + stroke.dash, end), stroke);
  }
}

void DrawList::outline(std::span<const Point> points, const Stroke& stroke) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point next = points[(i + 1) % points.size()];
    const Point mitre = unit(next - points[i]) * (stroke.width / 2);
    line(points[i] - mitre, next + mitre, stroke);
  }
}

void DrawList::arrow(Point from, Point to, const Stroke& stroke) {
  const Point direction = unit(to - from);
  const double head = std::min(4 + 3 * stroke.width, length(to - from));
  const Point base = to - direction * head;
  const Point side = perpendicular(direction) * (head * 0.55);
  line(from, base, stroke);
  if (head > 0) polygon(std::array{to, base + side, base - side}, stroke.color);
}

void DrawList::add_turned(const DrawList& upright, Point pivot, double degrees) {
  const auto turn = [&](Point point) { return pivot + rotated(point - pivot, degrees); };
  for (const Item& item : upright.items()) {
    if (const Text* words = std::get_if<Text>(&item))
      text(words->text, turn(words->at), {}, words->size, words->color, words->face);
    const Fill* fill = std::get_if<Fill>(&item);
    if (fill == nullptr) continue;
    std::vector<Point> points;
    for (const Point point : upright.corners(*fill)) points.push_back(turn(point));
    const Texturing& old = fill->texturing;
    polygon(
        points, fill->color,
        {old.image, turn(old.origin), old.scale, rotated(old.across, degrees), rotated(old.down, degrees)});
  }
}

void DrawList::text(std::string_view words, Point at, Point anchor, double size, Color color, Face face) {
  const Point extent = lay_out(words, size, face).size;
  const Point corner = rounded(at - Point{extent.x * anchor.x, extent.y * anchor.y});
  if (clip.meets({corner, corner + extent}))
    items_.emplace_back(Text{std::string(words), corner, size, color, face, clip});
}

}  // namespace shadowbox
