#include "editor/document/body_finder.hpp"

#include "core/scene/tiles/backdrop.hpp"
#include "editor/document/sprites.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

/// For a label it is a generous guess: no letter is wider than its bytes in ems, and no line taller than two.
Box footprint(const Body& body, Vec2 position) {
  if (body.kind != Kind::label) {
    const Box picture = picture_box(body, position);
    const Box upright = united(shifted(body.shape.bounds(), position), picture);
    if (body.shape.angle() == 0) return upright;
    const Point middle = middle_of({&body.shape, position});
    const double reach = length(to_rect(picture).centre() - middle) + length(to_rect(picture).size()) / 2;
    return united(upright, box_round(Rect{middle, middle}.grown(reach)));
  }
  const std::string& words = words_of(body);
  const auto ems = [&](std::int64_t count) {
    return static_cast<std::int32_t>(
        std::min<std::int64_t>(count * 2 * body.font_size, 100 * max_coordinate));
  };
  return box_at(position, {ems(std::ssize(words) + 1), ems(std::ranges::count(words, '\n') + 1)});
}

}  // namespace

void BodyFinder::put(BodyIndex index, const Box& box) {
  if (index_.box(index) != box) index_.move(index, box);
}

void BodyFinder::take_world(const World& world) {
  homes_.clear();
  displaced_.clear();
  for (const Body& body : world.scene().bodies) {
    Box& all = homes_.emplace_back(footprint(body, body.position));
    for (const Vec2 point : body.path) all = united(all, footprint(body, body.position + point));
    // Its shape is only the nearest in whole pixels.
    if (body.art.image == plain_art) all = grown(all, 2);
  }
  if (homes_.size() != index_.size()) return index_.assign(homes_);
  for (BodyIndex index = 0; index < homes_.size(); ++index) put(index, homes_[index]);
}

void BodyFinder::follow(const Snapshot& snapshot) {
  if (snapshot_.lock().get() == &snapshot) return;
  snapshot_ = snapshot.weak_from_this();
  const World& world = *snapshot.world;
  if (watch_.sees_change(snapshot.world)) take_world(world);
  const std::vector<BodyIndex> earlier = std::exchange(displaced_, snapshot.displaced());
  std::vector<BodyIndex> returned;
  std::ranges::set_difference(earlier, displaced_, std::back_inserter(returned));
  for (const BodyIndex index : returned) put(index, homes_[index]);
  for (const BodyIndex index : displaced_) {
    const Box moved = shifted(homes_[index], snapshot.placed(index).position - world.body(index).position);
    put(index, snapshot.is_reshaped(index) ? united(moved, box_round(snapshot.bounds(index))) : moved);
  }
  index_.tighten();
}

std::vector<BodyIndex> BodyFinder::near(const Box& area) const {
  const SnapshotPtr snapshot = snapshot_.lock();
  std::vector<BodyIndex> found;
  index_.search(area, [&](std::uint32_t index) {
    if (!snapshot || !snapshot->is_gone(index)) found.push_back(index);
  });
  if (found.size() < index_.size() / 32) {
    std::ranges::sort(found);
    return found;
  }
  // So many are put in order sooner by ticking them off.
  std::vector<std::uint8_t> seen(index_.size());
  for (const BodyIndex index : found) seen[index] = 1;
  found.clear();
  for (BodyIndex index = 0; index < seen.size(); ++index) {
    if (seen[index] != 0) found.push_back(index);
  }
  return found;
}

}  // namespace shadowbox
