#include "core/run/edited_worlds.hpp"

#include <algorithm>

namespace shadowbox {

void EditedWorlds::take_back(Copy& copy, std::size_t count) const {
  while (copy.edits > count) {
    if (const auto& inverse = inverses_[--copy.edits]) copy.world->change(*inverse);
  }
}

std::shared_ptr<const World> EditedWorlds::after(std::span<const RunEdit> edits) {
  constexpr std::size_t most_copies = 8;
  while (!edits.empty() && edits.back().edit.empty()) edits = edits.first(edits.size() - 1);
  if (edits.empty()) return start_;
  const auto cost = [&](const Copy& copy) {
    const std::size_t distance = std::max(copy.edits, edits.size()) - std::min(copy.edits, edits.size());
    return std::pair{distance > 0 && !copy.is_free(), distance};
  };
  const auto nearest = std::ranges::min_element(copies_, {}, cost);
  Copy* copy = nearest == copies_.end() ? nullptr : &*nearest;
  if (copy == nullptr || cost(*copy).first) {
    Copy fresh{std::make_shared<World>(copy == nullptr ? *start_ : *copy->world),
               copy == nullptr ? 0 : copy->edits};
    if (copies_.size() == most_copies) copies_.erase(copies_.begin());
    copy = &copies_.emplace_back(std::move(fresh));
  }
  take_back(*copy, edits.size());
  for (; copy->edits < edits.size(); ++copy->edits) {
    const Edit& edit = edits[copy->edits].edit;
    Edit inverse = edit.empty() ? Edit{} : copy->world->change(edit);
    if (copy->edits == inverses_.size())
      inverses_.push_back(inverse.empty() ? nullptr : std::make_shared<const Edit>(std::move(inverse)));
  }
  return copy->world;
}

void EditedWorlds::keep_only(std::size_t count) {
  std::erase_if(copies_, [count](const Copy& copy) { return copy.edits > count && !copy.is_free(); });
  for (Copy& copy : copies_) take_back(copy, count);
  inverses_.resize(std::min(inverses_.size(), count));
}

}  // namespace shadowbox
