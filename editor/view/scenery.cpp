#include "editor/view/scenery.hpp"

#include "core/scene/tiles/backdrop.hpp"
#include "editor/document/sprites.hpp"
#include "editor/view/crowd.hpp"
#include "editor/view/theme.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include "core/scene/tiles/tile_bodies.hpp"
#include "editor/view/fitted_art.hpp"

namespace shadowbox {
namespace {

/// In the game a bare shape is only a hint, and the level looks like itself.
constexpr double plain_wash = 0.28;
constexpr double faint_wash = 0.08;

/// Lays a part of an image over a part of the screen.
Texturing stretched(std::shared_ptr<const Image> image, const Box& source, const Rect& target) {
  const Point scale{target.size().x / source.size().x, target.size().y / source.size().y};
  return {std::move(image), target.min - Point{source.min.x * scale.x, source.min.y * scale.y}, scale};
}

Rect snapped(const Rect& area) { return {rounded(area.min), rounded(area.max)}; }

void draw_placeholder(const Canvas& canvas, const Rect& area) {
  canvas.list.rect(area, {0x58, 0x1c, 0x58, 0xd0});
  const Stroke stroke = canvas.thin({0xff, 0x60, 0xff});
  const std::array corners = area.corners();
  canvas.list.outline(area, stroke);
  canvas.list.line(corners[0], corners[2], stroke);
  canvas.list.line(corners[1], corners[3], stroke);
}

/// What the built-in art of each kind comes to from far away.
Color distant_color(const Body& body, double wash) {
  if (body.art.image == plain_art) return body.color;
  return body.art.image == no_art ? theme::faded(theme::accent_bright, is_of_tiles(body) ? 0 : wash)
                                  : row_of(body.kind).color;
}

/// Draws bodies one at a time, at fractional positions.
class BodyPainter {
 public:
  BodyPainter(const Canvas& canvas, ImageStore& images, double opacity, double wash = plain_wash,
              bool side_view = false)
      : canvas_(canvas),
        images_(images),
        tint_(theme::faded(theme::white, opacity)),
        wash_(wash),
        side_view_(side_view) {}

  /// In degrees. A run may have turned the body from the angle that its scene gives.
  void draw(const Body& body, Point position, const Pose& pose, double angle) const {
    if (angle == 0 && body.shape.angle() == 0) return draw_upright(body, position, pose);
    Body upright = body;
    upright.shape = body.shape.unturned();
    const Point pivot = canvas_.camera.to_screen(position + middle_of({&body.shape, {}}));
    // It is drawn in all that comes into view once it is turned.
    DrawList list;
    list.clip = {pivot + rotated(canvas_.list.clip.min - pivot, -angle),
                 pivot + rotated(canvas_.list.clip.min - pivot, -angle)};
    for (const Point corner : canvas_.list.clip.corners()) {
      const Point unturned = pivot + rotated(corner - pivot, -angle);
      list.clip = united(list.clip, {unturned, unturned});
    }
    const Canvas own(list, canvas_.camera, canvas_.scale);
    BodyPainter(own, images_, tint_.a / 255.0, wash_, side_view_).draw_upright(upright, position, pose);
    canvas_.list.add_turned(list, pivot, angle);
  }

 private:
  void draw_upright(const Body& body, Point position, const Pose& pose) const {
    const Point corner = canvas_.camera.to_screen(position);
    if (body.kind == Kind::label) {
      const Color color = theme::faded(body.color, tint_.a / 255.0);
      return canvas_.list.text(words_of(body), corner, {}, body.font_size * canvas_.camera.zoom, color);
    }
    const Rect picture = on_screen(picture_box(body, {}), corner);
    if (!canvas_.list.clip.meets(
            picture.grown(body.art.rotation != 0 || body.art.mirror ? 2 * length(picture.size()) : 0)))
      return;
    if (body.art.image == no_art) return draw_bare(body, corner);
    const Art art = art_of(body);
    const auto image = images_.find(art.image, art.color_key);
    if (!image) return draw_placeholder(canvas_, picture);
    if (body.art.image.empty() && body.kind == Kind::goal && side_view_) return draw_flag(body, corner);
    const ShownFrame frame = shown_frame(art, body.kind, pose, image->size);
    if (art.fit != Fit::stretch || art.flips != 0 || art.rotation != 0 || art.mirror ||
        frame.image != &art.image)
      return draw_own(body, frame, corner, art.mirror && pose.facing == Facing::left);
    if (body.art.image.empty() && builtin_look(body).fit != BuiltinLook::Laying::stretched)
      return draw_tiled(body, corner, image);
    const Texturing texturing = stretched(image, frame.rect, picture);
    const bool fills_its_circle =
        body.shape.is_circle() && body.art.image.empty() && body.kind == Kind::crate;
    if ((!body.shape.is_polygon() && !fills_its_circle) || art.size || art.offset != Vec2{})
      return canvas_.list.rect(picture, tint_, texturing);
    const std::vector<Point> points = outline(body, corner);
    if (body.art.image.empty()) canvas_.list.polygon(points, theme::faded(tint_, 0.45));
    canvas_.list.polygon(points, tint_, texturing);
    canvas_.list.outline(points, canvas_.thin(theme::faded(theme::line, 0.7)));
  }

  Rect on_screen(const Rect& offsets, Point corner) const {
    const double zoom = canvas_.camera.zoom;
    return snapped({corner + offsets.min * zoom, corner + offsets.max * zoom});
  }
  Rect on_screen(const Box& offsets, Point corner) const { return on_screen(to_rect(offsets), corner); }

  std::vector<Point> outline(const Body& body, Point corner) const {
    if (body.shape.is_circle()) return round_outline(on_screen(body.shape.bounds(), corner));
    std::vector<Point> points;
    for (const Vec2 point : body.shape.points())
      points.push_back(corner + to_point(point) * canvas_.camera.zoom);
    return points;
  }

  void draw_own(const Body& body, const ShownFrame& frame, Point corner, bool is_mirrored) const {
    const Art& art = body.art;
    Rect place = frame.place(to_rect(picture_box(body, {})));
    if (is_mirrored) {
      const double ends = body.shape.bounds().min.x + body.shape.bounds().max.x;
      place = {{ends - place.max.x, place.min.y}, {ends - place.min.x, place.max.y}};
    }
    const auto image = images_.find(*frame.image, art.color_key);
    if (!image) return draw_placeholder(canvas_, on_screen(place, corner));
    const bool is_cut = body.shape.is_polygon() && !art.size && art.offset == Vec2{};
    draw_fitted(canvas_,
                {image, frame.rect, art.fit, art.border,
                 static_cast<Flips>(art.flips ^ (is_mirrored ? flip_x : 0)), art.rotation / 100.0, tint_},
                on_screen(place, corner), is_cut ? outline(body, corner) : std::vector<Point>{});
  }

  /// A wash that lets the backdrop show, for a body that has its picture there.
  void draw_bare(const Body& body, Point corner) const {
    const Rect box = on_screen(body.shape.bounds(), corner);
    if (box.size().x + box.size().y < 8 || is_of_tiles(body)) return;
    const Color color = theme::faded(body.kind == Kind::wall ? theme::accent_bright : row_of(body.kind).color,
                                     tint_.a / 255.0 * wash_);
    !body.shape.is_box() ? canvas_.list.polygon(outline(body, corner), color) : canvas_.list.rect(box, color);
  }

  /// A goal that is seen from the side is a flag, standing in a faint glow.
  void draw_flag(const Body& goal, Point corner) const {
    const Rect box = on_screen(goal.shape.bounds(), corner);
    const auto image = images_.find(flag_image);
    const Point size =
        to_point(image->size) * std::min(box.size().x / image->size.x, box.size().y / image->size.y);
    const Rect area = snapped(
        {{box.centre().x - size.x / 2, box.max.y - size.y}, {box.centre().x + size.x / 2, box.max.y}});
    const Color glow = theme::faded(theme::apart, 0.14 * tint_.a / 255);
    goal.shape.is_box() ? canvas_.list.rect(box, glow) : canvas_.list.polygon(outline(goal, corner), glow);
    if (area.size().x > 1 && area.size().y > 1)
      canvas_.list.rect(area, tint_, stretched(image, {{}, image->size}, area));
    if (goal.accepts != Kind::player) draw_wanted(goal.accepts, box);
  }

  void draw_tiled(const Body& body, Point corner, const std::shared_ptr<const Image>& image) const {
    const Rect box = on_screen(body.shape.bounds(), corner);
    const double zoom = canvas_.camera.zoom;
    using Laying = BuiltinLook::Laying;
    const Laying fit = builtin_look(body).fit;
    Texturing texturing{
        image, fit == Laying::masonry ? canvas_.camera.to_screen(Vec2{}) : box.min, {zoom, zoom}};
    if (fit == Laying::across || fit == Laying::down) {
      // A whole number of repeats, as near their own shape as can be.
      const Axis axis = fit == Laying::across ? Axis::x : Axis::y;
      const Point whole{std::max(box.size().x, 1.0) / image->size.x,
                        std::max(box.size().y, 1.0) / image->size.y};
      texturing.scale = whole;
      texturing.scale[axis] /= std::max(std::round(whole[axis] / whole[across(axis)]), 1.0);
    }
    const std::array corners = box.corners();
    const std::vector<Point> points =
        !body.shape.is_box() ? outline(body, corner) : std::vector(corners.begin(), corners.end());
    !body.shape.is_box() ? canvas_.list.polygon(points, tint_, texturing)
                         : canvas_.list.rect(box, tint_, texturing);
    if (body.kind != Kind::goal) return;
    canvas_.list.outline(points, {tint_, std::max(std::round(zoom), 1.0)});
    draw_wanted(body.accepts, box);
  }

  /// A faint picture of what a goal accepts.
  void draw_wanted(Kind kind, const Rect& goal) const {
    const Art art = art_of({.kind = kind});
    const auto image = images_.find(art.image);
    const Box frame = frame_rect(art, kind, {Facing::down}, image->size);
    const double fit = std::min(
        {goal.size().x * 0.6 / frame.size().x, goal.size().y * 0.6 / frame.size().y, canvas_.camera.zoom});
    const Point half = to_point(frame.size()) * (fit / 2);
    const Rect area = snapped({goal.centre() - half, goal.centre() + half});
    if (area.size().x > 3 && area.size().y > 3)
      canvas_.list.rect(area, theme::faded(tint_, 0.5), stretched(image, frame, area));
  }

  const Canvas& canvas_;
  ImageStore& images_;
  Color tint_;
  /// The opacity of a body with no art.
  double wash_;
  bool side_view_;
};

void draw_plain(const Canvas& canvas, const Snapshot& snapshot, BodyIndex index) {
  const Body& body = snapshot.world->body(index);
  const Color color = body.art.image == plain_art ? body.color : row_of(body.kind).color;
  const std::vector<Point> corners = canvas.corners_of(snapshot.silhouette(index));
  const Rect area = canvas.camera.to_screen(snapshot.bounds(index));
  if (std::max(area.size().x, area.size().y) < 3) return canvas.list.rect(area.grown(1.5), color);
  canvas.list.polygon(corners, theme::faded(color, is_solid(body.kind) && !body.one_way ? 0.55 : 0.22));
  canvas.list.outline(corners, canvas.thin(color));
  const Rect seen = common_part(area, canvas.camera.viewport);
  if (body.art.image == plain_art && seen.size().y > 14 * canvas.scale &&
      seen.size().x > (7 * static_cast<double>(body.name.size()) + 4) * canvas.scale)
    canvas.list.text(body.name, seen.centre(), {0.5, 0.5}, canvas.small_text(), theme::text);
}

/// A crate hides the goal that it is on, so it gets a frame to say that it is home.
void mark_filled_goals(const Canvas& canvas, const Snapshot& snapshot, const std::vector<BodyIndex>& drawn,
                       const SceneryOptions& options) {
  const World& world = *snapshot.world;
  if (world.goals().size() * drawn.size() > 100'000) return;
  for (const BodyIndex index : drawn) {
    if (!world.can_be_pushed(index) || (world.body(index).hidden && !options.shows_hidden)) continue;
    const auto accepts = [&](BodyIndex goal) {
      return world.body(goal).accepts == world.body(index).kind &&
             contains(snapshot.placed(index).bounds(), world.bounds(goal));
    };
    if (std::ranges::none_of(world.goals(), accepts)) continue;
    const Point corner = drawn_position(snapshot, index, options);
    const Rect shape = to_rect(world.bounds(index));
    const Rect area = canvas.camera.to_screen(Rect{corner + shape.min, corner + shape.max});
    const double width = std::max(std::round(area.size().x / 14), 1.0);
    canvas.list.outline(area.grown(-width), {theme::apart, width});
  }
}

}  // namespace

void draw_ground(const Canvas& canvas, const Field& field, ImageStore& images) {
  const Rect area = snapped(canvas.camera.to_screen(Box{{}, field.size}));
  canvas.list.rect(area, theme::plain_ground);
  const auto image = field.background.empty() ? nullptr : images.find(field.background);
  if (image && field.fit != Fit::stretch)
    return draw_fitted(canvas, {image, {{}, image->size}, field.fit}, area);
  if (image) canvas.list.rect(area, theme::white, stretched(image, {{}, image->size}, area));
}

Point drawn_position(const Snapshot& snapshot, BodyIndex body, const SceneryOptions& options) {
  const Point now = snapshot.position(body);
  if (options.previous == nullptr) return now;
  const Point before = options.previous->position(body);
  return before + (now - before) * options.progress;
}

void draw_bodies(const Canvas& canvas, const Snapshot& snapshot, ImageStore& images,
                 const SceneryOptions& options) {
  const World& world = *snapshot.world;
  const double wash = options.shows_hidden ? faint_wash : plain_wash;
  const bool side_view = world.traits().jumps;
  const BodyPainter painter(canvas, images, 1, wash, side_view);
  const BodyPainter dim_painter(canvas, images, 0.4, wash, side_view);
  std::vector<BodyIndex> apart(options.in_view != nullptr ? 0 : world.scene().bodies.size());
  std::iota(apart.begin(), apart.end(), 0);
  if (options.in_view != nullptr) apart = *options.in_view;
  if (apart.size() > crowd_size) {
    Crowd crowd(canvas);
    std::erase_if(apart, [&](BodyIndex index) {
      const Body& body = world.body(index);
      if (body.hidden && !options.shows_hidden) return true;
      if (body.kind == Kind::label) return body.font_size * canvas.camera.zoom < 4;
      return index != world.player() &&
             crowd.add(grown(box_round(snapshot.bounds(index)), -2), distant_color(body, wash));
    });
    crowd.finish();
  }
  // Movers go over everything else, so that a goal placed later never hides what enters it.
  for (const bool movers : {false, true}) {
    for (const BodyIndex index : apart) {
      const Body& body = world.body(index);
      if (world.moves(index) != movers || (body.hidden && !options.shows_hidden)) continue;
      // Art is made for one size, and is only a blur from close enough to see fractions.
      const bool has_lost_its_art =
          snapshot.is_reshaped(index) &&
          (body.art.image == plain_art || snapshot.size(index) != to_point(size_of(body)));
      if (is_shaped(body.kind) && (has_lost_its_art || canvas.camera.zoom > 4 * Camera::max_zoom)) {
        draw_plain(canvas, snapshot, index);
        continue;
      }
      Pose pose = snapshot.pose(index);
      pose.seconds = seconds_at(snapshot);
      const bool is_shut = body.kind == Kind::goal && snapshot.is_waiting(index);
      (is_shut ? dim_painter : painter)
          .draw(body, drawn_position(snapshot, index, options), pose, snapshot.angle(index));
    }
  }
  mark_filled_goals(canvas, snapshot, apart, options);
}

void draw_ghost(const Canvas& canvas, const Body& body, Vec2 position, Facing facing, ImageStore& images,
                bool side_view) {
  BodyPainter(canvas, images, 0.45, plain_wash, side_view)
      .draw(body, to_point(position), {facing}, degrees_of(body.shape));
}

}  // namespace shadowbox
