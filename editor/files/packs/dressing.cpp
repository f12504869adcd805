#include "editor/files/packs/dressing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/geometry/boxes.hpp"
#include "core/geometry/shape.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/words.hpp"
#include "editor/document/sprites.hpp"
#include "editor/document/strips.hpp"

namespace shadowbox {
namespace {

/// The box of an animation's figure, from the foot of its frames. It stands on the lowest pixel of any, and
/// has the other edges of a typical frame, so that one swing of an arm does not widen it.
Box figure_of(const Animation& animation, std::optional<Color> color_key, ImageStore& images) {
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < animation.frames.size(); ++i) {
    const auto image = images.find(image_of_frame({}, animation, i), color_key);
    if (const auto box = image ? opaque_box(*image, animation.frames[i]) : std::nullopt)
      boxes.push_back(shifted(*box, foot_of(animation.frames[i]) * -1));
  }
  if (boxes.empty()) return shifted(animation.frames[0], foot_of(animation.frames[0]) * -1);
  const auto sorted = [&](Vec2 Box::*corner, Axis axis) {
    std::vector<std::int32_t> edges;
    for (const Box& box : boxes) edges.push_back((box.*corner)[axis]);
    std::ranges::sort(edges);
    return edges;
  };
  const std::size_t low = (boxes.size() - 1) / 2;
  return {{sorted(&Box::min, Axis::x)[low], sorted(&Box::min, Axis::y)[low]},
          {sorted(&Box::max, Axis::x)[boxes.size() / 2], sorted(&Box::max, Axis::y).back()}};
}

/// Naming its image, even if that is the art's own.
Animation standing_alone(Animation animation, const Art& art) {
  if (animation.images.empty()) animation.images = {art.image};
  return animation;
}

/// A jump of two frames is the way up and the way down.
void split_jump(std::vector<Animation>& animations) {
  const auto jump = std::ranges::find(animations, Gait::jump, &Animation::gait);
  if (jump == animations.end() || jump->frames.size() != 2 ||
      std::ranges::count(animations, Gait::fall, &Animation::gait) > 0)
    return;
  const Animation fall{Gait::fall, {jump->frames[1]}, jump->rate, {jump->images.back()}};
  jump->frames.resize(1);
  jump->images.resize(1);
  animations.insert(jump + 1, fall);
}

class Dresser {
 public:
  Dresser(Body body, const Outfit& outfit, ImageStore& images)
      : body_(std::move(body)), old_(body_.art), outfit_(outfit), images_(images), fresh_(outfit.animations) {
    adds_to_old_ = !outfit.is_whole && has_own_picture();
    if (adds_to_old_) keep_other_gaits();
    if (std::ranges::count(kept_, Gait::fall, &Animation::gait) == 0) split_jump(fresh_);
  }

  Dressed dress() && {
    const Vec2 size = body_.shape.unturned().bounds().size();
    if (adds_to_old_ && (!kept_.empty() || old_.animations.empty()) && fresh_[0].gait != Gait::idle) {
      join();
    } else {
      start_afresh();
    }
    body_.art.mirror = body_.art.mirror || (!outfit_.is_sheet && is_character());
    std::ranges::sort(body_.art.animations, {}, &Animation::gait);
    std::string notice = notice_of(body_.shape.unturned().bounds().size() != size);
    return {std::move(body_), std::move(notice)};
  }

 private:
  /// Whether the body has an image of the user's, other than a sheet on which nothing has been picked.
  bool has_own_picture() const {
    if (old_.image.empty() || old_.image.starts_with(builtin_prefix)) return false;
    const auto image = images_.find(old_.image, old_.color_key);
    if (!image || old_.size || !old_.frames.empty() || !old_.animations.empty()) return image != nullptr;
    const FoundFrames found = find_frames(*image);
    return !found.is_sheet && found.frames.size() == 1;
  }
  Box old_picture() const { return own_picture(old_, *images_.size_of(old_.image)); }
  bool is_still() const { return kept_.empty() && fresh_.size() == 1 && fresh_[0].frames.size() == 1; }
  bool is_character() const {
    return outfit_.is_named &&
           (body_.kind == Kind::player || find_animation(body_.art, Gait::run) != nullptr);
  }

  void keep_other_gaits() {
    for (const Animation& animation : old_.animations) {
      if (std::ranges::count(fresh_, animation.gait, &Animation::gait) == 0) kept_.push_back(animation);
    }
  }

  Box figure(const Animation& animation) const { return figure_of(animation, body_.art.color_key, images_); }

  /// Adds an animation with its feet where the lead's are. Frames of one size are lined up already.
  void add_beside(const Animation& lead, Animation animation) {
    const Box from = figure(animation);
    const Box to = figure(lead);
    const Vec2 frame = animation.frames[0].size();
    animation.offset = lead.offset;
    if (frame.x != lead.frames[0].size().x)
      animation.offset.x += (to.min.x + to.max.x - from.min.x - from.max.x) / 2;
    if (frame.y != lead.frames[0].size().y) animation.offset.y += to.max.y - from.max.y;
    body_.art.animations.push_back(std::move(animation));
  }

  /// The picture and the hitbox stay as they are.
  void join() {
    const Animation* idle = find_animation(old_, Gait::idle);
    const Animation lead =
        standing_alone(idle != nullptr ? *idle : Animation{Gait::idle, {old_picture()}}, old_);
    body_.art.animations = kept_;
    if (old_.frames.empty() && old_picture().size() != *images_.size_of(old_.image))
      body_.art.frames = {{old_picture()}};
    for (const Animation& animation : fresh_) add_beside(lead, animation);
  }

  void start_afresh() {
    const Animation lead = fresh_[0];
    const Box frame = lead.frames[0];
    body_.art = {.image = lead.images[0],
                 .color_key = kept_.empty() || outfit_.color_key ? outfit_.color_key : old_.color_key,
                 .unknown = old_.unknown};
    const bool is_whole_image = frame.size() == *images_.size_of(lead.images[0]);
    const Box hitbox = shifted(figure(lead), foot_of(frame) - frame.min);
    if (is_still() && is_whole_image && !outfit_.is_sheet && is_row_of(frame.size())) {
      body_.art.fit = Fit::repeat;
      return;
    }
    if (is_still() && is_whole_image && keeps_its_shape() && body_.shape.unturned().is_polygon()) return;
    // Nothing says where the figure is in a sheet, or in a picture with no clear pixel.
    if (outfit_.is_sheet || (is_still() && !outfit_.is_named && !has_clear_pixels(lead.images[0]))) return;
    if (!is_whole_image) body_.art.frames = {{frame}};
    fit_to(hitbox, frame.size());
    if (is_still() && lead.gait == Gait::idle) return;
    Animation& own = body_.art.animations.emplace_back(lead);
    if (own.images.size() == 1) own.images.clear();
    for (std::size_t i = 1; i < fresh_.size(); ++i) add_beside(lead, fresh_[i]);
    for (const Animation& animation : kept_) add_beside(lead, standing_alone(animation, old_));
    // A bird that has only its flight flaps while it stays in one place too.
    if (lead.gait == Gait::run && !row_of(body_.kind).moves) {
      Animation idle = body_.art.animations[0];
      idle.gait = Gait::idle;
      body_.art.animations.push_back(std::move(idle));
    }
  }

  bool has_clear_pixels(const std::string& source) const {
    const auto image = images_.find(source, body_.art.color_key);
    return image && std::ranges::count(image->pixels, std::uint8_t{0}, &Color::a) > 0;
  }

  /// Walls and ladders are the level's own shape, which no picture changes.
  bool keeps_its_shape() const { return body_.kind == Kind::wall || body_.kind == Kind::ladder; }

  /// Whether the body is a stretch of ground, ladder or spikes that has room for several of a picture.
  bool is_row_of(Vec2 picture) const {
    const Vec2 size = body_.shape.unturned().bounds().size();
    return (keeps_its_shape() || body_.kind == Kind::hazard) && !body_.shape.is_circle() &&
           (size.x >= 2 * picture.x || size.y >= 2 * picture.y);
  }

  /// The size on the field of a figure: pixel for pixel, unless the art was scaled or is far too large.
  Vec2 size_for(Vec2 figure) const {
    const Box bounds = body_.shape.unturned().bounds();
    if (keeps_its_shape()) return bounds.size();
    if (!kept_.empty()) return rescaled(figure, old_picture().size(), old_.size.value_or(bounds.size()));
    if (std::max(figure.x, figure.y) <= (body_.kind == Kind::decoration ? 512 : 128)) return figure;
    return rescaled(figure, {figure.y, figure.y}, {bounds.size().y, bounds.size().y});
  }

  /// `hitbox` is a part of a frame, from its top left.
  void fit_to(const Box& hitbox, Vec2 frame) {
    const auto at_least_a_pixel = [](Vec2 size) { return Vec2{std::max(size.x, 1), std::max(size.y, 1)}; };
    const Vec2 size = at_least_a_pixel(size_for(hitbox.size()));
    const Vec2 feet = foot_of(at_start(body_).bounds());
    const std::int32_t diameter = std::min(size.x, size.y);
    if (auto shape =
            resized(body_.shape.unturned(), body_.shape.is_circle() ? Vec2{diameter, diameter} : size))
      set_outline(body_, *shape);
    const Box bounds = body_.shape.unturned().bounds();
    body_.position = within_limits(feet - foot_of(bounds));
    const Vec2 corner = foot_of(bounds) - foot_of({{}, size}) - bounds.min;
    body_.art.offset = within_limits(corner - rescaled(hitbox.min, hitbox.size(), size));
    body_.art.size = at_least_a_pixel(rescaled(frame, hitbox.size(), size));
  }

  std::string notice_of(bool is_resized) const {
    const std::string file = std::filesystem::path(fresh_[0].images[0]).filename().string();
    if (outfit_.is_sheet)
      return file + " holds many pictures, so it was not cut up. Pick its frames under Sprite";
    const auto joined = [](const std::vector<std::string>& parts) {
      return listed(std::vector<std::string_view>(parts.begin(), parts.end()), "and");
    };
    std::vector<std::string> parts;
    for (const Animation& each : fresh_)
      parts.push_back(fmt::format(
          "{} ({})", name_of(each.gait),
          parts.empty() ? counted(each.frames.size(), "frame") : std::to_string(each.frames.size())));
    std::string text = "Took " + (body_.art.animations.empty() ? file + " as one picture" : joined(parts));
    const Vec2 size = body_.shape.unturned().bounds().size();
    if (is_resized) text += fmt::format(". The hitbox is now {}x{}", size.x, size.y);
    parts.clear();
    for (const Animation& each : kept_) parts.emplace_back(name_of(each.gait));
    if (!parts.empty()) text += ". Kept " + joined(parts);
    parts = outfit_.left_out;
    if (parts.size() > 3) parts = {parts[0], parts[1], fmt::format("{} more", parts.size() - 2)};
    return parts.empty() ? text : text + ". Left out " + joined(parts);
  }

  Body body_;
  const Art old_;
  const Outfit& outfit_;
  ImageStore& images_;
  /// The outfit's animations, and those of the body that they do not replace.
  std::vector<Animation> fresh_;
  std::vector<Animation> kept_;
  bool adds_to_old_ = false;
};

}  // namespace

Dressed dressed(Body body, const Outfit& outfit, ImageStore& images) {
  if (!is_shaped(body.kind)) return {std::move(body), "A label has no art"};
  return Dresser(std::move(body), outfit, images).dress();
}

Result<Dressed> dressed(Body body, const std::vector<std::filesystem::path>& paths, ImageStore& images) {
  const auto outfit = read_outfit(paths, images);
  if (!outfit) return outfit.error();
  return dressed(std::move(body), *outfit, images);
}

}  // namespace shadowbox
