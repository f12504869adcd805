#include "core/formats/guess/doors.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/formats/level/links.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

class DoorSettler {
 public:
  explicit DoorSettler(Casting& casting) : members_(casting.members) {
    std::unordered_multimap<std::string_view, const Member*> referrers;
    for (const Member& member : members_) {
      if (member.role == Role::pickup) pickups_.push_back(&member);
      has_switch_ = has_switch_ || member.workings.is_switch;
      if (member.object == nullptr) continue;
      if (member.clue.sign < Sign::player && !member.traits->name.empty()) names_.insert(member.traits->name);
      for (const std::string& key : member.object->references) referrers.emplace(key, &member);
    }
    for (const Member& member : members_) {
      if (member.object == nullptr) continue;
      const auto [first, last] = referrers.equal_range(member.object->key);
      for (auto referrer = first; referrer != last; ++referrer) {
        linked_[&member].push_back(referrer->second);
        linked_[referrer->second].push_back(&member);
      }
      referrers.erase(first, last);
    }
  }

  void settle() {
    for (Member& member : members_) {
      if (member.given_by.empty() && member.role == Role::goal) check_goal(member);
    }
    const auto is_sure = [](const Member& member) {
      return member.role == Role::goal && (!member.given_by.empty() || member.clue.sign == Sign::goal);
    };
    const bool has_sure_goal = std::ranges::any_of(members_, is_sure);
    for (Member& member : members_) {
      if (!member.given_by.empty()) continue;
      const bool is_locked_wall = member.role == Role::wall && member.workings.is_locked;
      if (member.role == Role::door || is_locked_wall) settle_door(member);
      if (member.role == Role::goal && !is_sure(member) && has_sure_goal) member.role = Role::ignore;
    }
  }

 private:
  template <class Test>
  bool is_linked_to(const Member& member, Test test) const {
    const auto found = linked_.find(&member);
    return found != linked_.end() && std::ranges::any_of(found->second, test);
  }

  bool has_own_switch(const Member& member) const {
    return member.workings.is_switch ||
           is_linked_to(member, [](const Member* other) { return other->workings.is_switch; });
  }

  /// Whether its `to` names another object of this level, as that of a lift or a switch does.
  bool names_a_neighbour(const Member& member) const {
    return std::ranges::any_of(member.traits->properties, [&](const MapProperty& property) {
      return lower_case(property.name) == "to" && property.value != member.traits->name &&
             names_.contains(property.value);
    });
  }

  /// As one of a pair of teleporters does.
  bool leads_within(const Member& member) const {
    return member.workings.names_a_portal || names_a_neighbour(member) ||
           (member.object != nullptr && !member.object->path.empty()) ||
           is_linked_to(member, [&](const Member* other) { return other->clue.sign == member.clue.sign; });
  }

  KeyFit best_fit(const Member& door) {
    KeyFit best = KeyFit::none;
    if ((pairs_ += pickups_.size()) > most_door_pairs) return best;
    for (const Member* pickup : pickups_) best = std::max(best, fit_of(door, *pickup));
    return best;
  }

  /// Whether the pickups are all that it waits for. Any key will do only where no switch is linked to it.
  bool is_opened_by_pickups(const Member& door) {
    if (door.workings.needs_pickups && !pickups_.empty()) return true;
    return best_fit(door) >= (has_own_switch(door) ? KeyFit::named : KeyFit::any_key);
  }

  void check_goal(Member& goal) {
    if (goal.clue.sign == Sign::portal && leads_within(goal)) return leave_out(goal, Doubt::does_nothing);
    const bool is_barred = goal.workings.is_locked || goal.workings.needs_pickups || has_own_switch(goal);
    if (is_barred && !is_opened_by_pickups(goal)) leave_out(goal, Doubt::stays_shut);
  }

  void settle_door(Member& door) {
    const Workings& workings = door.workings;
    const bool is_worked = has_own_switch(door) || is_linked_to(door, [](const Member* other) {
                             return other->role == Role::ignore && other->clue.sign == Sign::none;
                           });
    const bool is_barred = workings.is_locked || workings.needs_pickups || is_worked;
    const bool has_opener = (is_barred || !workings.is_open) && is_opened_by_pickups(door);
    if (door.role == Role::door && leads_elsewhere(*door.traits) && !leads_within(door) &&
        (has_opener || !is_barred)) {
      door.role = Role::goal;
    } else if (has_opener) {
      door.role = Role::door;
    } else if (is_barred || (has_switch_ && !workings.is_open)) {
      door.role = Role::wall;
      door.doubt = Doubt::stays_shut;
    } else {
      leave_out(door, Doubt::stands_open);
    }
  }

  static void leave_out(Member& member, Doubt doubt) {
    member.role = Role::ignore;
    member.doubt = doubt;
  }

  std::vector<Member>& members_;
  std::vector<const Member*> pickups_;
  /// The objects that each refers to, and those that refer to it.
  std::unordered_map<const Member*, std::vector<const Member*>> linked_;
  /// Those of the objects, less the starting places, which are often named after the level that leads there.
  std::unordered_set<std::string_view> names_;
  bool has_switch_ = false;
  std::size_t pairs_ = 0;
};

}  // namespace

void settle_doors(Casting& casting) {
  DoorSettler(casting).settle();
  doubt_idle_workings(casting);
}

void doubt_idle_workings(Casting& casting) {
  for (Member& member : casting.members) {
    const bool is_idle =
        member.workings.is_switch || (member.workings.is_locked && member.role == Role::ignore);
    if (is_idle && member.given_by.empty() && member.doubt == Doubt::none &&
        member.clue.sign != Sign::scenery)
      member.doubt = Doubt::does_nothing;
  }
}

}  // namespace shadowbox
