#include "core/search/state_code.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <utility>

#include "core/rules/classic.hpp"

namespace shadowbox {
namespace {

/// A length that every position on this axis is a multiple of. A box moves by its whole speed or stops flush
/// against an edge, so it keeps to any grid that all the speeds and edges share.
std::int32_t grid_of(const World& world, Axis axis) {
  const Rules& rules = world.rules();
  const bool classic = rules.model == Model::classic;
  if (!classic && (rules.nudge > 0 || (rules.model == Model::platformer && axis == Axis::y))) return 1;
  const auto pixels = [classic](Speed speed) { return classic || speed % 100 == 0 ? speed / 100 : 1; };
  std::int32_t grid = std::gcd(world.field().max[axis], classic ? classic_step(rules) : pixels(rules.step));
  for (const Body& body : world.scene().bodies) {
    if (!is_solid(body.kind)) continue;
    if (body.shape.is_polygon()) return 1;
    for (const std::int32_t length :
         {body.position[axis], body.shape.bounds().max[axis], pixels(body.velocity[axis])}) {
      grid = std::gcd(grid, length);
    }
  }
  return grid;
}

/// How far outside the field backing off can leave the player: a step sideways and three up or down for each
/// pushable, for as long as any is within reach.
std::int64_t overshoot(const World& world, BodyIndex body, Axis axis) {
  if (world.rules().model != Model::classic || body != world.player()) return 0;
  const std::int64_t step = classic_step(world.rules());
  return step * std::min<std::int64_t>(std::ssize(world.pushables()) * (axis == Axis::x ? 1 : 3),
                                       20 * max_coordinate / step);
}

}  // namespace

inline Word StateCoder::Slot::bits_of(std::int32_t value) const {
  const auto offset = static_cast<std::uint32_t>(value - low);
  const Word number = offset * reciprocal >> 32U;
  assert(number <= mask && number * stride == offset);
  return number << shift;
}

inline std::int32_t StateCoder::Slot::get(const Word* code) const {
  return low + static_cast<std::int32_t>((static_cast<std::uint32_t>(code[word] >> shift) & mask) * stride);
}

StateCoder::StateCoder(const World& world, Twins twins) : world_(&world) {
  if (twins == Twins::alike && world.rules().model == Model::swept) find_twins();
  add_positions();
  for (const BodyIndex body : world.movers()) {
    for (const Axis axis : both_axes) add_speeds(body, axis);
  }
  if (world.rules().model == Model::classic) extra_ = add({0, 3});
  if (world.rules().model == Model::platformer) extra_ = add({0, world.rules().coyote});
  bytes_ = (words() - 1) * sizeof(Word) + (bits_ + 7) / 8;
}

StateCoder::Slot StateCoder::add(const Range& range) {
  const auto top = static_cast<std::uint32_t>((range.high - range.low) / range.stride);
  const auto bits = static_cast<std::uint32_t>(std::bit_width(top));
  if (bits == 0) return {.low = static_cast<std::int32_t>(range.low)};
  if (bits_ + bits > 64) {
    position_masks_.push_back(0);
    bits_ = 0;
  }
  bits_ += bits;
  return {static_cast<std::uint32_t>(words() - 1),
          bits_ - bits,
          static_cast<std::uint32_t>((Word{1} << bits) - 1),
          static_cast<std::int32_t>(range.low),
          static_cast<std::uint32_t>(range.stride),
          (Word{1} << 32U) / static_cast<Word>(range.stride) + 1};
}

void StateCoder::add(BodyIndex body, Vec2 Mover::*part, Axis axis, const Range& range) {
  if (range.low == range.high) return;
  const Slot slot = add(range);
  slots_.push_back({world_->slot(body), part, axis, slot});
  if (part == &Mover::position) position_masks_[slot.word] |= Word{slot.mask} << slot.shift;
}

void StateCoder::add_positions() {
  const World& world = *world_;
  const Vec2 grid{grid_of(world, Axis::x), grid_of(world, Axis::y)};
  // A body that starts outside the field never goes further out, but may stand in for its twin there.
  std::vector<Box> starts;
  for (const BodyIndex body : world.movers()) starts.push_back(box_at(world.body(body).position, {}));
  for (const std::vector<std::uint32_t>& group : twins_) {
    for (const std::uint32_t twin : group) starts[group[0]] = united(starts[group[0]], starts[twin]);
    for (const std::uint32_t twin : group) starts[twin] = starts[group[0]];
  }
  for (const BodyIndex body : world.movers()) {
    const Box& start = starts[world.slot(body)];
    for (const Axis axis : both_axes) {
      const std::int32_t near = -world.bounds(body).min[axis];
      const std::int32_t far = world.field().max[axis] - world.bounds(body).max[axis];
      const std::int64_t beyond = overshoot(world, body, axis);
      const std::int32_t spare = slots_.empty() ? grid[axis] : 0;  // So that the first word is never 0.
      add(body, &Mover::position, axis,
          {std::min({start.min[axis], near, far}) - beyond - spare,
           std::max({start.max[axis], near, far}) + beyond, grid[axis]});
    }
  }
}

void StateCoder::add_speeds(BodyIndex body, Axis axis) {
  const Rules& rules = world_->rules();
  const bool is_player = body == world_->player();
  const Speed given = world_->body(body).velocity[axis];
  Speed grain = is_player ? rules.step : std::abs(given);  // Divides every speed at which it moves.
  if (rules.model == Model::platformer && axis == Axis::y) {
    const Speed launch = is_player ? -rules.jump : given;
    grain = std::max(std::gcd(launch, std::gcd(rules.gravity, rules.max_fall)), 1);
    add(body, &Mover::velocity, axis, {std::min(launch, 0), std::max(launch, rules.max_fall), grain});
  } else if (given != 0) {
    add(body, &Mover::velocity, axis, {-grain, grain, std::int64_t{2} * grain});
  }
  const Speed fraction = std::gcd(grain, 100);
  if (rules.model != Model::classic)
    add(body, &Mover::carry, axis, {fraction - 100, 100 - fraction, fraction});
}

void StateCoder::find_twins() {
  constexpr std::size_t most_groups = 64;
  const auto body = [this](std::uint32_t slot) -> const Body& {
    return world_->body(world_->movers()[slot]);
  };
  for (const BodyIndex index : world_->pushables()) {
    const std::uint32_t slot = world_->slot(index);
    if (body(slot).velocity != Vec2{}) continue;
    const auto group = std::ranges::find_if(twins_, [&](const std::vector<std::uint32_t>& known) {
      return body(known[0]).kind == body(slot).kind && body(known[0]).shape == body(slot).shape;
    });
    if (group != twins_.end()) {
      group->push_back(slot);
    } else if (twins_.size() < most_groups) {
      twins_.push_back({slot});
    }
  }
}

/// By insertion, since one tick leaves them nearly in order.
void StateCoder::sort_twins(State& state) const {
  for (const std::vector<std::uint32_t>& group : twins_) {
    for (std::size_t end = 1; end < group.size(); ++end) {
      for (std::size_t i = end; i > 0; --i) {
        Vec2& earlier = state.movers[group[i - 1]].position;
        Vec2& later = state.movers[group[i]].position;
        if (std::pair{earlier.y, earlier.x} <= std::pair{later.y, later.x}) break;
        std::swap(earlier, later);
      }
    }
  }
}

void StateCoder::encode(State& state, Word* code) const {
  sort_twins(state);
  Word bits = 0;
  std::uint32_t word = 0;
  for (const auto& [mover, part, axis, slot] : slots_) {
    if (slot.word != word) code[word++] = std::exchange(bits, 0);
    bits |= slot.bits_of((state.movers[mover].*part)[axis]);
  }
  if (extra_.word > word) code[word++] = std::exchange(bits, 0);
  const Model model = world_->rules().model;
  if (model == Model::classic && !is_settled_classic(*world_, state))
    bits |= extra_.bits_of(static_cast<std::int32_t>(state.facing));
  // The counter is lowered or set afresh before it is read, so 0 and 1 come to the same.
  if (model == Model::platformer) bits |= extra_.bits_of(std::max(state.ground - 1, 0));
  code[word] = bits;
}

void StateCoder::decode(const Word* code, State& state) const {
  for (const auto& [mover, part, axis, slot] : slots_) (state.movers[mover].*part)[axis] = slot.get(code);
  const Model model = world_->rules().model;
  if (model == Model::classic) state.facing = static_cast<Facing>(extra_.get(code));
  if (model == Model::platformer) state.ground = extra_.get(code) + 1;
}

}  // namespace shadowbox
