#include "core/search/state_code.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "core/scene/properties.hpp"

namespace shadowbox {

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
  if (twins == Twins::alike && world.ruleset().traits.twins_are_alike) find_twins();
  std::vector<const StateVariable*> positions;
  std::vector<const StateVariable*> others;
  for (const StateVariable& variable : world.ruleset().variables()) {
    if (variable.is_of_each_mover())
      (variable.type == StateVariable::Type::position ? positions : others).push_back(&variable);
  }
  add_movers(positions);
  add_movers(others);
  for (const StateVariable& variable : world.ruleset().variables()) {
    if (!variable.is_of_each_mover())
      player_slots_.emplace_back(&variable, add(variable.ranges(world, variable.axis).at(0)));
  }
  bytes_ = (words() - 1) * sizeof(Word) + (bits_ + 7) / 8;
}

StateCoder::Slot StateCoder::add(const Range& range) {
  const auto top = static_cast<std::uint32_t>((range.high - range.low) / range.stride);
  const auto bits = static_cast<std::uint32_t>(std::bit_width(top));
  if (bits == 0)
    return {.word = static_cast<std::uint32_t>(words() - 1), .low = static_cast<std::int32_t>(range.low)};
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

void StateCoder::add_movers(std::span<const StateVariable* const> variables) {
  std::vector<std::vector<Range>> ranges;
  for (const StateVariable* variable : variables) {
    std::vector<Range>& each = ranges.emplace_back(variable->ranges(*world_, variable->axis));
    // A body may stand in for its twin wherever that can be.
    for (const std::vector<std::uint32_t>& group : twins_) {
      Range all = each[group[0]];
      for (const std::uint32_t twin : group)
        all = {std::min(all.low, each[twin].low), std::max(all.high, each[twin].high), all.stride};
      for (const std::uint32_t twin : group) each[twin] = all;
    }
  }
  for (std::uint32_t mover = 0; mover < world_->movers().size(); ++mover) {
    for (std::size_t i = 0; i < variables.size(); ++i) {
      Range range = ranges[i][mover];
      if (slots_.empty()) range.low -= range.stride;  // So that the first word is never 0.
      if (range.low == range.high) continue;
      const Slot slot = add(range);
      slots_.push_back({mover, variables[i]->part, variables[i]->axis, slot});
      if (variables[i]->type == StateVariable::Type::position)
        position_masks_[slot.word] |= Word{slot.mask} << slot.shift;
    }
  }
}

void StateCoder::find_twins() {
  constexpr std::size_t most_groups = 64;
  const auto body = [this](std::uint32_t slot) -> const Body& {
    return world_->body(world_->movers()[slot]);
  };
  for (const BodyIndex index : world_->pushables()) {
    const std::uint32_t slot = world_->slot(index);
    if (body(slot).velocity != Vec2{}) continue;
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
  Word bits = 0;
  std::uint32_t word = 0;
  for (const auto& [mover, part, axis, slot] : slots_) {
    if (slot.word != word) code[word++] = std::exchange(bits, 0);
    bits |= slot.bits_of((state.movers[mover].*part)[axis]);
  }
  for (const auto& [variable, slot] : player_slots_) {
    if (slot.word != word) code[word++] = std::exchange(bits, 0);
    bits |= slot.bits_of(variable->get(state));
  }
  code[word] = bits;
}

void StateCoder::decode(const Word* code, State& state) const {
  for (const auto& [mover, part, axis, slot] : slots_) (state.movers[mover].*part)[axis] = slot.get(code);
  for (const auto& [variable, slot] : player_slots_) variable->set(state, slot.get(code));
}

}  // namespace shadowbox
