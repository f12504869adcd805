#include "core/formats/level/casting.hpp"

#include <tuple>
#include "core/formats/guess/guesses.hpp"

namespace shadowbox {

Casting::Casting(const Level& level, Vocabulary& words) {
  for (const MapLayer& layer : level.layers) {
    const Clue of_layer = clue_of_layer(layer, words);
    for (const auto& [cell, count] : count_cells(layer)) {
      const CellKind& kind = level.kinds[cell - 1];
      members.push_back(
          {&layer, &kind, nullptr, cell, count, clue_of(layer, of_layer, kind, nullptr, words)});
    }
    for (const MapObject& object : layer.objects)
      members.push_back({&layer, &object, &object, 0, 1, clue_of(layer, of_layer, object, &object, words)});
    starts_.push_back(members.size());
  }
  for (Member& member : members) member.workings = workings_of(*member.traits, member.clue, words);
}

void Casting::give(GivenRoles& given, bool guesses) {
  for (std::size_t layer = 0; layer + 1 < starts_.size() && !given.empty(); ++layer) {
    if (of_layer(layer).empty()) continue;
    const auto of_all = given.find(subjects_of(*of_layer(layer)[0].layer));
    for (Member& member : of_layer(layer)) {
      if (given.is_withdrawn(member.clue.what)) member.clue = {};
      auto found = given.find(subjects_of(*member.layer, *member.traits, member.object));
      const bool knows_itself = guesses && of_all && of_all->first != Role::ignore &&
                                member.clue.source < Clue::Source::value &&
                                (is_thing(member.clue.sign) || member.clue.sign == Sign::platform) &&
                                (kind_of(of_all->first) == Kind::wall || member.clue.sign == Sign::player);
      if (!found && !knows_itself &&
          !(guesses && member.clue.sign == Sign::label && of_all && of_all->first != Role::ignore))
        found = of_all;
      if (found) std::tie(member.role, member.given_by) = *std::move(found);
    }
  }
}

void Casting::cast_shapes(GivenRoles& given, bool guesses, Vocabulary& words) {
  for (Member& member : members) {
    const std::vector<Outline>& outlines = member.traits->outlines;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
      if (!outlines[i].own) continue;
      std::optional<Role> role;
      if (const auto found = given.find(subjects_of(*member.layer, *outlines[i].own, nullptr)))
        role = found->first;
      if (!role && guesses && member.role != Role::ignore)
        role = guess_shape(own_clue(*outlines[i].own, words), member.role);
      if (!role || role == member.role) continue;
      member.shape_roles.resize(outlines.size(), member.role);
      member.shape_roles[i] = *role;
    }
  }
}

}  // namespace shadowbox
