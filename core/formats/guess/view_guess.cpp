#include "core/formats/guess/view_guess.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "core/formats/guess/gravity_signs.hpp"
#include "core/formats/guess/trial.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

using Reasons = std::vector<std::pair<int, std::string>>;

ViewGuess weighed(Reasons all) {
  ViewGuess guess;
  for (const auto& reason : all) guess.score += reason.first;
  const int way = guess.is_side_view() ? 1 : -1;
  std::ranges::stable_sort(all, {}, [way](const auto& reason) { return -way * reason.first; });
  for (auto& [score, text] : all) {
    if (score * way > 0) guess.reasons.push_back(std::move(text));
  }
  return guess;
}

void weigh_walls(const FloorPlan& plan, Reasons& reasons) {
  const Vec2 size = plan.size();
  // The columns with a wall in their lowest quarter, and in their highest.
  double floors = 0;
  double ceilings = 0;
  double ledges = 0;
  double pillars = 0;
  double solid = 0;
  const std::int32_t band = std::max(size.y / 4, 1);
  for (std::int32_t x = 0; x < size.x; ++x) {
    const auto any_in = [&](std::int32_t from) {
      for (std::int32_t y = from; y < from + band; ++y) {
        if (plan.has({x, y}, 1)) return 1;
      }
      return 0;
    };
    ceilings += any_in(0);
    floors += any_in(size.y - band);
  }
  const auto is_free = [&](Vec2 square) { return plan.is_inside(square) && !plan.has(square, 1); };
  plan.each_square([&](Vec2 square) {
    if (!plan.has(square, 1)) return;
    ++solid;
    const auto is_thin = [&](Vec2 across) { return is_free(square - across) && is_free(square + across); };
    ledges += is_thin({0, 1}) && !is_thin({1, 0}) ? 1 : 0;
    pillars += is_thin({1, 0}) && !is_thin({0, 1}) ? 1 : 0;
  });
  if (solid == 0 || size.y < 3) return;
  if (floors > 0.4 * size.x && floors > 2.5 * ceilings)
    reasons.emplace_back(3, "ground that is open to the sky");
  if (ceilings > 0.8 * size.x && floors > 0.8 * size.x) reasons.emplace_back(-1, "its enclosed layout");
  if (ledges >= 4 && ledges > 3 * pillars) reasons.emplace_back(2, "its ledges");
  if (pillars >= 4 && pillars * 1.5 > ledges) reasons.emplace_back(-2, "walls that run both ways");
}

/// From the side, what walks or stands has a wall under it far more often than over it. `resting` is from
/// `resting_objects`, or 0.
void weigh_standing(const FloorPlan& plan, const Casting& casting, int resting, Reasons& reasons) {
  double all = 0;
  double under = 0;
  double over = 0;
  double inside = 0;
  for (const Member& member : casting.members) {
    const Sign sign = member.clue.sign;
    const bool stands = sign == Sign::enemy || sign == Sign::crate || sign == Sign::spring ||
                        sign == Sign::door || sign == Sign::goal || sign >= Sign::player;
    if (member.object == nullptr || !stands) continue;
    const Box box = member.object->bounds();
    const std::int32_t middle = box.min.x + box.size().x / 2;
    const std::int32_t margin = plan.box_of({}).size().y * (box.size().y == 0 ? 3 : 1) / 4 + 1;
    const double weight = member.role == Role::player ? 2 : 1;
    const bool is_inside =
        box.size().y > 0 && plan.has(plan.square_at({middle, box.min.y + box.size().y / 2}), 1);
    all += weight;
    inside += is_inside ? weight : 0;
    under += !is_inside && plan.has(plan.square_at({middle, box.max.y + margin}), 1) ? weight : 0;
    over += !is_inside && plan.has(plan.square_at({middle, box.min.y - margin}), 1) ? weight : 0;
  }
  const bool most_stand = under >= 0.5 * all && under >= 2 && under > 2 * over;
  if (most_stand || resting > 0)
    reasons.emplace_back((most_stand && under >= 5) || resting >= 5 ? 4 : 2,
                         "objects that stand on its walls");
  else if (all >= 4 && under < 0.25 * all)
    reasons.emplace_back(-2, "things that stand clear of its walls");
  // Seen from above, what is called the ground would be under them.
  const auto is_ground = [](const Member& member) {
    return member.role == Role::wall && member.clue.sign == Sign::ground;
  };
  const auto is_other_wall = [](const Member& member) {
    return member.role == Role::wall && member.clue.sign != Sign::ground &&
           member.clue.sign != Sign::platform && member.clue.sign != Sign::box;
  };
  if (all >= 2 && inside < 0.2 * all && std::ranges::any_of(casting.members, is_ground) &&
      std::ranges::none_of(casting.members, is_other_wall))
    reasons.emplace_back(5, "objects that stay clear of its ground layer");
  if (all >= 2 && inside > 0.6 * all) reasons.emplace_back(-4, "objects that overlap its ground layer");
}

void weigh_names(const Level& level, const Casting& casting, Vocabulary& words, Reasons& reasons) {
  // A single one-way thing may be a door, seen from above. A layer of them seldom is.
  constexpr int of_one_way_layer = 5;
  // One name of each strength counts, however many there are.
  std::map<int, std::string> names;
  const auto read = [&](const std::string& name) {
    if (const int view = name.empty() ? 0 : words(name).view; view != 0) names.try_emplace(view, name);
  };
  // A file's name may be about anything.
  for (const std::string& clue : level.clues) {
    if (const int view = words(clue).view; view != 0) names.try_emplace(std::clamp(view, -3, 3), clue);
  }
  for (const MapLayer& layer : level.layers) {
    for (const std::string& name : layer.names) {
      if (words(name).is_one_way)
        names.try_emplace(of_one_way_layer, name);
      else
        read(name);
    }
  }
  for (const Member& member : casting.members) {
    for (const std::string* name : {&member.traits->name, &member.traits->type, &member.traits->sheet_name})
      read(*name);
    if (member.clue.sign == Sign::platform) read(member.clue.what);  // A property may have said so.
    const bool is_by_group = member.clue.sign == Sign::one_way && member.clue.source >= Clue::Source::value;
    if (member.clue.sign == Sign::one_way || member.role == Role::one_way)
      names.try_emplace(is_by_group ? of_one_way_layer : 3,
                        member.given_by.empty() ? member.clue.what : member.given_by);
  }
  for (const auto& [view, name] : names) reasons.emplace_back(view, "the name " + in_quotes(name));
}

/// Signs that score no more than this either way are weak.
constexpr int weak_score = 3;

/// A level that fits jumps outweighs any weak signs. One that does not may have a wall jump or a hook.
void weigh_trial(Trial trial, Reasons& reasons) {
  if (trial == Trial::fits_jumps)
    reasons.emplace(reasons.begin(), weak_score + 2,
                    "trying both (jumps reach its goals and pickups, but not upside down)");
  if (trial == Trial::fits_only_walks)
    reasons.emplace(reasons.begin(), -2,
                    "trying both (a walk reaches its goals and pickups, and jumps do not)");
}

}  // namespace

ViewGuess look_of_side_view(const Level& level, const Casting& casting,
                            const std::function<bool(const Member&)>& is_solid) {
  const FloorPlan plan(level, casting, [&](const Member& member) { return is_solid(member) ? 1 : 0; });
  Reasons reasons;
  weigh_walls(plan, reasons);
  weigh_standing(plan, casting, 0, reasons);
  return weighed(std::move(reasons));
}

ViewGuess guess_view(const Level& level, const Casting& casting, Vocabulary& words) {
  const FloorPlan plan(level, casting, [](const Member& member) {
    return member.role != Role::ignore && kind_of(member.role) == Kind::wall && member.role != Role::door ? 1
                                                                                                          : 0;
  });
  Reasons reasons;
  weigh_walls(plan, reasons);
  weigh_standing(plan, casting, resting_objects(plan, casting), reasons);
  if (hazards_lie_on_floors(plan, level, casting)) reasons.emplace_back(3, "hazards that lie on its floors");
  if (has_floating_ledges(plan)) reasons.emplace_back(2, "platforms that float");
  if (has_uneven_floors(plan)) reasons.emplace_back(2, "its uneven floor");
  if (plan.size().x >= std::max(5 * plan.size().y, 50)) reasons.emplace_back(3, "its long, low shape");
  weigh_names(level, casting, words, reasons);
  if (std::abs(weighed(reasons).score) <= weak_score) weigh_trial(try_both_views(level, casting), reasons);
  return weighed(std::move(reasons));
}

ViewGuess shared_view(std::span<const ViewGuess> views) {
  std::ptrdiff_t sum = 0;
  for (const ViewGuess& view : views) sum += view.score;
  // A closed cave says little either way, so one level that is plainly seen from the side counts for much.
  return sum > 0 ? std::ranges::max(views, {}, &ViewGuess::score)
                 : std::ranges::min(views, {}, &ViewGuess::score);
}

}  // namespace shadowbox
