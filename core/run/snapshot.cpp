#include "core/run/snapshot.hpp"

#include "core/run/pair_words.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

std::string BodyNumber::text(double other) const {
  if (style == Style::facing) return std::string(name_of(static_cast<Facing>(static_cast<int>(other))));
  if (style == Style::flag) return other != 0 ? "yes" : "no";
  return real_text(other, is_users ? 7 : 12) + (unit.empty() ? "" : " ") + std::string(unit);
}

bool Snapshot::is_waiting(BodyIndex body) const {
  const LevelParts& parts = world->parts();
  return parts.has_needs(world->body(body)) &&
         !parts.needs_are_met(body, pickups_taken(),
                              [&](std::uint32_t pickup) { return is_gone(parts.pickups()[pickup]); });
}

}  // namespace shadowbox
