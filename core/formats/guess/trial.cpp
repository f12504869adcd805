#include "core/formats/guess/trial.hpp"

#include <algorithm>

#include "core/formats/guess/reach.hpp"
#include "core/formats/guess/scaled_rules.hpp"

namespace shadowbox {

namespace {

constexpr FloorPlan::Marks trial_start = 16;
constexpr FloorPlan::Marks trial_target = 32;

/// Doors stand open, since the game has some way to open them.
FloorPlan::Marks marks_for_trial(const Member& member) {
  if (member.becomes(Role::wall)) return member.doubt == Doubt::stays_shut ? 0 : terrain::solid;
  if (member.becomes(Role::one_way)) return terrain::ledge;
  switch (member.role) {
    case Role::ladder: return terrain::ladder;
    case Role::spring: return terrain::spring;
    case Role::player: return trial_start;
    case Role::goal:
    case Role::pickup: return trial_target;
    default: return 0;
  }
}

/// Whether it may take the player higher, in a way that the floor plan does not show.
bool may_carry(const Member& member) {
  return member.role == Role::crate || (member.clue.sign == Sign::portal && member.role == Role::ignore) ||
         (is_wall_like(member.clue.sign) && member.object != nullptr && !member.object->path.empty()) ||
         member.clue.meaning.moves;
}

/// If it has none, the level's floor may only have been missed.
bool has_floor_under(const FloorPlan& plan, Vec2 square) {
  while (plan.is_inside(square) && !plan.has(square, terrain::solid | terrain::ledge)) ++square.y;
  return plan.is_inside(square);
}

/// That of the rules which the level would get as a platformer.
JumpReach usual_jump(const Level& level, const Member& player) {
  const Vec2 size = player.object != nullptr ? player.object->bounds().size() : level.cell_size;
  const Rules rules = scaled_rules(Model::platformer, size, level.cell_size);
  const double ticks_up = static_cast<double>(rules.jump.fine()) / static_cast<double>(rules.gravity.fine());
  const auto cells = [](FineSpeed speed, double ticks, std::int32_t side) {
    return static_cast<std::int32_t>(
        std::clamp(static_cast<double>(speed) * ticks / fine_pixel / side, 2.0, 8.0));
  };
  return {cells(rules.jump.fine(), ticks_up / 2, level.cell_size.y),
          cells(rules.step.fine(), ticks_up * 2, level.cell_size.x)};
}

/// The squares of each goal or pickup among these. Those that touch count as one, as a tall exit's must.
std::vector<std::vector<Vec2>> targets_among(const FloorPlan& plan, const std::vector<Vec2>& squares) {
  std::vector<bool> seen(plan.square_count());
  plan.each_square([&](Vec2 square) { seen[plan.index_of(square)] = !plan.has(square, trial_target); });
  std::vector<std::vector<Vec2>> targets;
  for (const Vec2 square : squares) {
    if (!seen[plan.index_of(square)]) targets.push_back(walk_from(plan, square, seen));
  }
  return targets;
}

}  // namespace

Trial try_both_views(const Level& level, const Casting& casting) {
  const auto player = std::ranges::find(casting.members, Role::player, &Member::role);
  if (player == casting.members.end() || !casting.has(Role::wall)) return Trial::says_nothing;
  const FloorPlan plan(level, casting, [&](const Member& member) {
    return member.role == Role::player && &member != &*player ? FloorPlan::Marks{0} : marks_for_trial(member);
  });
  std::optional<Vec2> start;
  plan.each_square([&](Vec2 square) {
    if (!start && plan.has(square, trial_start) && !plan.has(square, terrain::solid)) start = square;
  });
  // Squares that are larger than cells lose thin ledges and close gaps.
  if (!start || plan.box_of({}).size() != level.cell_size) return Trial::says_nothing;

  std::vector<bool> walked(plan.square_count());
  const auto targets = targets_among(plan, walk_from(plan, *start, walked));
  if (targets.empty()) return Trial::says_nothing;
  const auto count_reached = [&](Vec2 down, JumpReach jump) {
    const std::vector<bool> reached = jump_from(plan, *start, down, jump);
    return std::ranges::count_if(targets, [&](const std::vector<Vec2>& squares) {
      return std::ranges::any_of(squares, [&](Vec2 square) { return reached[plan.index_of(square)]; });
    });
  };
  const JumpReach jump = usual_jump(level, *player);
  const std::ptrdiff_t all = std::ssize(targets);
  if (count_reached({0, 1}, jump) == all) {
    // A way that only goes down is as common from above.
    const bool needs_jumps = count_reached({0, 1}, {0, jump.drift}) < all;
    return needs_jumps && count_reached({0, -1}, jump) < all ? Trial::fits_jumps : Trial::says_nothing;
  }
  const bool is_out_of_reach = has_floor_under(plan, *start) &&
                               std::ranges::none_of(casting.members, may_carry) &&
                               2 * count_reached({0, 1}, {2 * jump.rise, 2 * jump.drift}) < all;
  return is_out_of_reach ? Trial::fits_only_walks : Trial::says_nothing;
}

}  // namespace shadowbox
