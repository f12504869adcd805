#include "core/io/art_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/geometry/boxes.hpp"
#include "core/io/backdrop_file.hpp"
#include "core/io/scene_writer.hpp"
#include "core/scene/properties.hpp"

namespace shadowbox {
namespace {

void read_frames(const Value& list, std::optional<Facing> facing, std::vector<Frame>& frames) {
  for (const Value& item : list.items()) {
    const std::vector<Value> rect = item.items(4, "[x, y, width, height]");
    const auto part = [&](std::size_t i) { return rect[i].whole(i < 2 ? 0 : 1, max_image_side); };
    const Vec2 corner{part(0), part(1)};
    frames.push_back({box_at(corner, {part(2), part(3)}), facing});
  }
}

std::vector<std::string> read_animation_images(const Value& value, std::size_t frames) {
  std::vector<std::string> images;
  const bool is_list = value.json().type == Json::Type::array;
  for (const Value& item : is_list ? value.items() : std::vector{value}) {
    if (item.json().type != Json::Type::string || item.text().empty()) item.expected("an image's path");
    images.push_back(item.path());
  }
  if (images.size() != 1 && images.size() != frames)
    value.refuse(fmt::format("found {} for {}, expected one image, or one for each frame",
                             counted(images.size(), "image"), counted(frames, "frame")));
  return images;
}

Animation read_animation(const Value& value, Gait gait) {
  Object object(value);
  Animation animation{gait};
  std::vector<Frame> frames;
  read_frames(object.required("frames"), std::nullopt, frames);
  for (const Frame& frame : frames) animation.frames.push_back(frame.rect);
  if (const auto rate = object.optional("rate")) animation.rate = rate->whole(1, 240);
  if (const auto images = object.optional("image"))
    animation.images = read_animation_images(*images, frames.size());
  if (const auto offset = object.optional("offset")) {
    animation.offset = offset->point();
    if (animation.images.empty())
      offset->refuse("found it on an animation with no image, expected it only with one");
  }
  if (frames.empty() || !object.rest().empty())
    value.expected("frames, with at least one, and perhaps a rate, an image and an offset");
  return animation;
}

std::vector<Animation> read_animations(const Value& value) {
  Object object(value);
  std::vector<Animation> animations;
  for (std::size_t i = 0; i < gait_names.size(); ++i) {
    if (const auto found = object.optional(gait_names[i]))
      animations.push_back(read_animation(*found, static_cast<Gait>(i)));
  }
  if (!object.rest().empty()) value.expected("any of " + listed(gait_names, "and"));
  return animations;
}

/// Art whose images are all in its animations takes the first frame of those for its own picture.
void fill_in_picture(Art& art) {
  const auto has_images = [](const Animation& each) { return !each.images.empty() && !each.frames.empty(); };
  if (!art.image.empty() || !art.frames.empty() || art.animations.empty() ||
      !std::ranges::all_of(art.animations, has_images))
    return;
  art.image = art.animations[0].images[0];
  art.frames = {{art.animations[0].frames[0]}};
}

std::string frame_json(const Box& rect) {
  return fmt::format("[{}, {}, {}, {}]", rect.min.x, rect.min.y, rect.size().x, rect.size().y);
}

void add_frames(JsonList& object, const Art& art, std::optional<Facing> facing) {
  JsonList list = JsonList::array();
  for (const Frame& frame : art.frames) {
    const Box& rect = frame.rect;
    if (frame.facing == facing) list.add(frame_json(rect));
  }
  if (!list.empty()) object.add(facing ? name_of(*facing) : "frames", list.text());
}

std::string animation_json(const Animation& animation, const std::filesystem::path& folder) {
  JsonList object = JsonList::object();
  JsonList images = JsonList::array();
  for (const std::string& image : animation.images) images.add(path_json(image, folder));
  if (!images.empty())
    object.add("image",
               animation.images.size() == 1 ? path_json(animation.images[0], folder) : images.text());
  JsonList frames = JsonList::array();
  for (const Box& rect : animation.frames) frames.add(frame_json(rect));
  object.add("frames", frames.text()).add("rate", std::to_string(animation.rate));
  if (!images.empty() && animation.offset != Vec2{}) object.add("offset", json_pair(animation.offset));
  return object.text();
}

}  // namespace

Fit read_fit(const Value& value) { return value.word<Fit>(fit_names); }

Art read_art(const Value& value) {
  if (value.json().type == Json::Type::string) return {.image = value.path()};
  Object object(value);
  Art art;
  if (const auto image = object.optional("image")) art.image = image->path();
  if (const auto key = object.optional("color_key")) art.color_key = key->color();
  if (const auto frames = object.optional("frames")) read_frames(*frames, std::nullopt, art.frames);
  for (std::size_t i = 0; i < facing_names.size(); ++i) {
    if (const auto frames = object.optional(facing_names[i]))
      read_frames(*frames, static_cast<Facing>(i), art.frames);
  }
  if (const auto offset = object.optional("offset")) art.offset = offset->point();
  if (const auto size = object.optional("size")) art.size = size->size();
  if (const auto linked = object.optional("linked")) art.linked = linked->flag();
  object.read_new_key("fit", art.fit, read_fit);
  object.read_new_key("border", art.border, [](const Value& item) { return item.whole(0, max_image_side); });
  object.read_new_key("animations", art.animations, read_animations);
  object.read_new_key("mirror", art.mirror, &Value::flag);
  object.read_new_key("flip", art.flips, read_flips);
  object.read_new_key("rotation", art.rotation, [](const Value& item) {
    return item.take(parse_hundredths(item.spelling(), -36'000, 36'000));
  });
  art.unknown = object.rest();
  fill_in_picture(art);
  return art;
}

std::string art_json(const Art& art, const std::filesystem::path& folder) {
  JsonList object = JsonList::object();
  if (!art.image.empty()) object.add("image", path_json(art.image, folder));
  if (art.color_key) object.add("color_key", json_string(color_text(*art.color_key)));
  add_frames(object, art, std::nullopt);
  for (std::size_t i = 0; i < facing_names.size(); ++i) add_frames(object, art, static_cast<Facing>(i));
  if (art.offset != Vec2{}) object.add("offset", json_pair(art.offset));
  if (art.size) object.add("size", json_pair(*art.size));
  if (!art.linked) object.add("linked", "false");
  if (art.fit != Fit::stretch) object.add("fit", json_string(name_of(art.fit)));
  if (art.border != 0) object.add("border", std::to_string(art.border));
  JsonList animations = JsonList::object();
  for (const Animation& animation : art.animations)
    animations.add(name_of(animation.gait), animation_json(animation, folder));
  if (!animations.empty()) object.add("animations", animations.text());
  if (art.mirror) object.add("mirror", "true");
  if (art.flips != 0) object.add("flip", flips_json(art.flips));
  if (art.rotation != 0) object.add("rotation", decimal_text(art.rotation));
  return object.add(art.unknown).text();
}

}  // namespace shadowbox
