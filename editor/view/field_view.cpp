#include "editor/view/field_view.hpp"

#include "editor/view/extent.hpp"
#include "editor/view/overlays/rulers.hpp"

#include <algorithm>
#include <cmath>

namespace shadowbox {

void FieldView::set_area(const Rect& area, double scale, bool has_rulers) {
  area_ = area;
  scale_ = scale;
  const Rect old = std::exchange(camera_.viewport, has_rulers ? inside_rulers(area, scale) : area);
  // When only its lower edge moves, the field stays where it is on the screen.
  if (old.min == camera_.viewport.min && old.max.x == camera_.viewport.max.x)
    camera_.centre.y += (camera_.viewport.max.y - old.max.y) / 2 / camera_.zoom;
  if (fitted_) fit();
}

void FieldView::fit() {
  camera_.fit(shown_.snapshot().extent(), 10 * scale_);
  // A whole zoom keeps every pixel of the art the same size, and is worth a little room.
  if (const double whole = std::floor(camera_.zoom); whole > camera_.zoom * 0.85) camera_.zoom = whole;
  fitted_ = true;
}

void FieldView::pan(Point screen_distance) {
  camera_.pan(screen_distance);
  fitted_ = false;
}

void FieldView::zoom_at(Point screen, int steps) {
  camera_.sees_fractions = shown_.snapshot().has_fractions();
  camera_.zoom_at(screen, steps);
  fitted_ = false;
}

void FieldView::actual_size() {
  camera_.zoom = 1;
  fitted_ = false;
}

void FieldView::close_in() {
  const Camera before = camera_;
  close_in_on_pair(camera_, shown_, scale_);
  if (camera_.zoom == before.zoom && camera_.centre == before.centre)
    close_in_on_pair(camera_, shown_, scale_, true);
  fitted_ = false;
}

void FieldView::reveal(BodyIndex body) {
  if (body == no_body) return;
  const Snapshot& snapshot = shown_.snapshot();
  const Rect extent = snapshot.is_reshaped(body)
                          ? snapshot.bounds(body)
                          : to_rect(extent_of(snapshot.world->body(body), snapshot.placed(body).position));
  if (camera_.visible().meets(extent)) return;
  camera_.centre = extent.centre();
  fitted_ = false;
}

void FieldView::keep_up_with(BodyIndex body) {
  if (!fitted_) reveal(body);
}

void close_in_on_pair(Camera& camera, const OnShow& shown, double scale, bool to_the_gap) {
  const auto pair = shown.pair();
  if (!pair) return;
  const auto whole = [&](BodyIndex body) {
    return Box{to_pixel(shown.snapshot().bounds(body).min), to_pixel(shown.snapshot().bounds(body).max)};
  };
  const Box first = whole(pair->first);
  const Box second = whole(pair->second);
  // A gap or an overlap that is too thin to see is what there is to look at.
  const PairView view = shown.snapshot().view(pair->first, pair->second);
  const Rect shared = common_part(view.a.bounds, view.b.bounds);
  const double thickness = std::abs(std::min(shared.size().x, shared.size().y));
  if (to_the_gap && view.a.is_box && view.b.is_box && thickness > 0 && thickness < 0.1) {
    camera.centre = shared.centre();
    camera.zoom = std::min(100 * scale / thickness, 0x1p27);
    return;
  }
  // Of a long wall, only the part near the other body matters.
  const Box near = grown(first, std::max(first.size().x, first.size().y) / 2 + 8);
  const World& world = *shown.snapshot().world;
  const bool slanted = !world.is_box(pair->first) || !world.is_box(pair->second);
  const bool in_part = overlap(near, second) && !world.body(pair->first).shape.is_polygon() &&
                       !world.body(pair->second).shape.is_polygon() &&
                       !world.body(pair->second).shape.is_circle();
  const Rect other = in_part ? common_part(to_rect(near), to_rect(second)) : to_rect(second);
  const Box both = united(first, {to_pixel(other.min), to_pixel(other.max)});
  const std::int32_t room =
      slanted ? std::max(both.size().x, both.size().y) / 2 : 18;  // Slanted axes are drawn beside the pair.
  camera.close_in(to_rect(grown(both, room)), 24 * scale);
}

}  // namespace shadowbox
