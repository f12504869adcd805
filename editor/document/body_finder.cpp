#include "editor/document/body_finder.hpp"

#include "core/scene/tiles/backdrop.hpp"
#include "core/sim/ruleset.hpp"
#include "editor/document/sprites.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

/// For a label it is a generous guess: no letter is wider than its bytes in ems, and no line taller than two.
Box footprint(const Body& body, Vec2 position) {
  if (body.kind != Kind::label)
    return united(shifted(body.shape.bounds(), position), picture_box(body, position));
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

void BodyFinder::follow(const Moment& moment) {
  const World& world = *moment.world;
  const std::size_t count = world.scene().bodies.size();
  const auto box_of = [&](BodyIndex index) {
    const Body& body = world.body(index);
    if (world.moves(index) && !world.is_fractional()) return footprint(body, moment.placed(index).position);
    Box all = footprint(body, body.position);
    if (world.is_fractional()) return united(all, box_round(world.ruleset().first_figure(index).bounds()));
    for (const Vec2 point : body.path) all = united(all, footprint(body, body.position + point));
    return all;
  };
  const bool same_world = !watch_.sees_change(moment.world);
  if (count != index_.size()) {
    std::vector<Box> boxes;
    boxes.reserve(count);
    for (BodyIndex index = 0; index < count; ++index) boxes.push_back(box_of(index));
    index_.assign(boxes);
  } else if (!same_world) {
    for (BodyIndex index = 0; index < count; ++index) put(index, box_of(index));
  }
  positions_.resize(world.movers().size());
  for (std::size_t slot = 0; slot < positions_.size(); ++slot) {
    const Vec2 position = moment.state.movers[slot].position;
    const Vec2 moved = position - std::exchange(positions_[slot], position);
    if (same_world && moved != Vec2{} && !world.is_fractional())
      index_.move(world.movers()[slot], shifted(index_.box(world.movers()[slot]), moved));
  }
  index_.tighten();
  gone_ = gone_bodies(world, moment.state);
  fractional_ = world.is_fractional() ? moment.world : nullptr;
  strays_.clear();
  if (!fractional_) return;
  gone_.clear();
  for (const auto& [body, figure] : moment.state.figures) {
    gone_.push_back(body);
    const Box own = shifted(footprint(world.body(body), {}),
                            to_pixel(figure.position) - world.body(body).shape.bounds().min);
    if (!figure.gone)
      strays_.emplace_back(body, world.body(body).art.image == plain_art
                                     ? box_round(figure.bounds())
                                     : united(box_round(figure.bounds()), own));
  }
}

std::vector<BodyIndex> BodyFinder::near(const Box& area) const {
  std::vector<BodyIndex> found;
  index_.search(area, [&](std::uint32_t index) {
    if (!std::ranges::binary_search(gone_, index) &&
        !(fractional_ && fractional_->ruleset().first_figure(index).gone))
      found.push_back(index);
  });
  for (const auto& [body, box] : strays_) {
    if (overlap(box, area)) found.push_back(body);
  }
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
