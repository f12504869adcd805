#include "core/sim/state_code.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "core/scene/properties.hpp"

namespace shadowbox {

inline Word StateCoder::Slot::bits_of(std::int64_t value) const {
  const auto offset = static_cast<Word>(value - low);
  const Word number = (offset >> twos) * inverse;
  assert(number <= mask && number * stride == offset);
  return number << shift;
}

inline std::int64_t StateCoder::Slot::get(const Word* code) const {
  return low + static_cast<std::int64_t>((code[word] >> shift & mask) * stride);
}

StateCoder::StateCoder(const World& world, Twins twins, Share share) : world_(&world), share_(share) {
  if (twins == Twins::alike && world.ruleset().twins_are_alike(world)) find_twins();
  std::vector<const StateVariable*> positions;
  std::vector<const StateVariable*> others;
  for (const StateVariable& variable : world.ruleset().variables())
    (variable.type == StateVariable::Type::position ? positions : others).push_back(&variable);
  add_all(positions, position_slots_);
  add_all(others, other_slots_);
  for (const Slot& slot : position_slots_) position_masks_[slot.word] |= slot.mask << slot.shift;
  bytes_ = (words() - 1) * sizeof(Word) + (bits_ + 7) / 8;
}

StateCoder::Slot StateCoder::add(const Range& range) {
  const auto stride = static_cast<Word>(range.stride);
  const auto bits =
      static_cast<std::uint32_t>(std::bit_width(static_cast<Word>(range.high - range.low) / stride));
  if (bits_ + bits > 64) {
    position_masks_.push_back(0);
    bits_ = 0;
  }
  bits_ += bits;
  const int twos = std::countr_zero(stride);
  Word inverse = stride >> twos;
  for (int i = 0; i < 5; ++i)
    inverse *= 2 - (stride >> twos) * inverse;  // Each round doubles the bits that are right.
  return {static_cast<std::uint32_t>(words() - 1),
          bits_ - bits,
          (Word{1} << bits) - 1,
          range.low,
          stride,
          twos,
          inverse};
}

void StateCoder::add_all(std::span<const StateVariable* const> variables, std::vector<Slot>& slots) {
  for (const StateVariable* variable : variables) {
    std::vector<Range> ranges = variable->ranges(*world_, variable->axis);
    // A body may stand in for its twin wherever that can be.
    for (std::size_t i = 0; variable->owner == StateVariable::Owner::mover && i < twins_.size(); ++i) {
      Range all = ranges[twins_[i][0]];
      for (const std::uint32_t twin : twins_[i])
        all = {std::min(all.low, ranges[twin].low), std::max(all.high, ranges[twin].high), all.stride};
      for (const std::uint32_t twin : twins_[i]) ranges[twin] = all;
    }
    for (std::uint32_t which = 0; which < ranges.size(); ++which) {
      if (!holds(*variable, which)) continue;
      Range range = ranges[which];
      if (bits_ == 0 && share_ <= Share::what_matters)
        range.low -= range.stride;  // So that the first word is never 0.
      if (range.high - range.low < range.stride) continue;
      Slot& slot = slots.emplace_back(add(range));
      slot.variable = variable;
      slot.which = which;
      slot.axis = variable->axis;
    }
  }
}

bool StateCoder::holds(const StateVariable& variable, std::uint32_t which) const {
  using Owner = StateVariable::Owner;
  if (share_ == Share::everything) return true;
  if (variable.owner == Owner::pickup && !std::ranges::binary_search(world_->parts().needed_pickups(), which))
    return false;
  const bool is_players = variable.owner == Owner::player ||
                          (variable.owner == Owner::mover && which == world_->slot(world_->player()));
  return share_ == Share::what_matters || is_players == (share_ == Share::player);
}

void StateCoder::find_twins() {
  constexpr std::size_t most_groups = 64;
  const auto body = [this](std::uint32_t slot) -> const Body& {
    return world_->body(world_->movers()[slot]);
  };
  for (const BodyIndex index : world_->pushables()) {
    const std::uint32_t slot = world_->slot(index);
    if (velocity_of(body(slot)) != Velocity{}) continue;
    Body moved = body(slot);
    const auto group = std::ranges::find_if(twins_, [&](const std::vector<std::uint32_t>& known) {
      moved.position = body(known[0]).position;
      return play_alike(body(known[0]), moved);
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
        Mover& earlier = state.movers[group[i - 1]];
        Mover& later = state.movers[group[i]];
        if (std::pair{earlier.position.y, earlier.position.x} <=
            std::pair{later.position.y, later.position.x})
          break;
        std::swap(earlier, later);
      }
    }
  }
}

void StateCoder::encode(State& state, Word* code) const {
  world_->ruleset().simplify(*world_, state);
  sort_twins(state);
  pack(state, code);
}

void StateCoder::pack(const State& state, Word* code) const {
  Word bits = 0;
  std::uint32_t word = 0;
  const auto put = [&](const Slot& slot, std::int64_t value) {
    if (slot.word != word) code[word++] = std::exchange(bits, 0);
    bits |= slot.bits_of(value);
  };
  for (const Slot& slot : position_slots_) put(slot, state.movers[slot.which].position[slot.axis]);
  for (const Slot& slot : other_slots_) put(slot, slot.variable->get(state, slot.which));
  code[word] = bits;
}

void StateCoder::decode(const Word* code, State& state) const {
  for (const Slot& slot : position_slots_)
    state.movers[slot.which].position[slot.axis] = static_cast<std::int32_t>(slot.get(code));
  for (const Slot& slot : other_slots_) slot.variable->set(*world_, state, slot.which, slot.get(code));
}

}  // namespace shadowbox
