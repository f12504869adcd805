#include <fmt/format.h>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/scene/parameters.hpp"
#include "core/scene/words.hpp"
#include "core/search/level_size.hpp"
#include "core/search/quick/coarse_map.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

namespace {

/// The speeds that a tick of this world reads.
template <class Visit>
void each_speed(const World& world, Visit visit) {
  for (const Parameter& rule : parameters()) {
    if (rule.type == Parameter::Type::fine && rule.unit.starts_with("px") &&
        rule.applies_to(world.rules().model) && rule.get(world.rules()) > 0)
      visit(std::string(rule.key), rule.get(world.rules()));
  }
  for (const Body& body : world.scene().bodies) {
    if (body.spring > 0) visit(body.name + ".spring", body.spring);
  }
}

/// The sub-pixel positions of a pixel, times the speeds at which the player can run. 1 if it starts and stops
/// at once.
double states_to_a_pixel(const World& world) {
  const Rules& rules = world.rules();
  if (!world.traits().has_momentum || !rules.acceleration || rules.step.fine() == 0) return 1;
  FineSpeed grain = rules.step.fine();
  FineSpeed least = grain;
  for (const auto& rate : {rules.acceleration, rules.deceleration}) {
    grain = std::gcd(grain, rate.value_or(0));
    if (rate > 0) least = std::min(least, *rate);
  }
  // Each speed is a sum of a few changes, so they are fewer than their common grain allows.
  const double changes = static_cast<double>(rules.step.fine()) / static_cast<double>(least);
  const double speeds =
      std::min(static_cast<double>(rules.step.fine()) / static_cast<double>(grain), changes * changes);
  return 2 * speeds * static_cast<double>(fine_pixel) / static_cast<double>(std::gcd(grain, fine_pixel));
}

}  // namespace

std::vector<std::string> causes_of_size(const World& world) {
  // Each with roughly the logarithm of what it multiplies the states by.
  std::vector<std::pair<double, std::string>> causes;
  const auto bits = [](auto count) { return std::log2(static_cast<double>(count)); };
  std::pair<FineSpeed, std::string> finest{fine_pixel, ""};
  each_speed(world, [&](const std::string& key, FineSpeed speed) {
    const FineSpeed fraction = std::gcd(speed, fine_pixel);
    if (fraction < finest.first)
      finest = {fraction, fmt::format("{} {}, which needs {} sub-pixel positions", key, fine_text(speed),
                                      grouped(static_cast<std::size_t>(fine_pixel / fraction)))};
  });
  if (finest.first < fine_pixel) causes.emplace_back(2 * bits(fine_pixel / finest.first), finest.second);
  const Rules& rules = world.rules();
  if (rules.acceleration > 0 && world.traits().has_momentum) {
    const auto speeds = static_cast<std::size_t>(
        2 * rules.step.fine() / std::gcd(rules.step.fine(), *rules.acceleration) + 1);
    causes.emplace_back(bits(speeds), fmt::format("acceleration {}, which makes {} speeds",
                                                  fine_text(*rules.acceleration), grouped(speeds)));
  }
  const LevelParts& parts = world.parts();
  if (parts.period() > 1) {
    causes.emplace_back(
        bits(parts.period()),
        fmt::format("{}, repeating only after {} ticks",
                    parts.teams().size() == 1 ? "the path of " + world.body(parts.teams()[0].members[0]).name
                                              : fmt::format("{} paths", parts.teams().size()),
                    grouped(static_cast<std::size_t>(parts.period()))));
  }
  if (const std::size_t needed = parts.needed_pickups().size(); needed > 1)
    causes.emplace_back(static_cast<double>(needed),
                        fmt::format("{} pickups that are needed, each of which doubles it", needed));
  if (const std::size_t pushables = world.pushables().size(); pushables > 0)
    causes.emplace_back(8.0 * static_cast<double>(pushables),
                        counted(pushables, "body", "bodies") + " that can be pushed");
  if (causes.empty())
    causes.emplace_back(0, fmt::format("its field of {} x {} px", world.field().max.x, world.field().max.y));
  std::ranges::stable_sort(causes, std::greater{}, [](const auto& cause) { return cause.first; });
  std::vector<std::string> texts;
  for (auto& [weight, text] : std::span(causes).first(std::min<std::size_t>(causes.size(), 3)))
    texts.push_back(std::move(text));
  return texts;
}

bool has_fine_speeds(const World& world) { return states_to_a_pixel(world) > 5000; }

Spread::Spread(const CoarseMap& map, std::int32_t cell) : cell_(cell) {
  std::unordered_map<Word, std::uint32_t> firsts;
  for (const CoarseMap::Spot& spot : map.spots()) {
    const Word place = mixed(mixed(1, static_cast<Word>(floor_divide(spot.position.x, cell))),
                             static_cast<Word>(floor_divide(spot.position.y, cell)));
    std::uint32_t& first = firsts.try_emplace(place, spot.ticks).first->second;
    first = std::min(first, spot.ticks);
  }
  for (const auto& [place, ticks] : firsts) arrivals_.push_back(ticks);
  std::ranges::sort(arrivals_);
}

double Spread::places_within(double ticks) const {
  return static_cast<double>(std::ranges::upper_bound(arrivals_, ticks, std::less<>{}) - arrivals_.begin());
}

/// The map is slower to a place than the best keys are.
double Spread::states_within(double ticks, const Progress& so_far) const {
  const double covered = places_within(1.5 * static_cast<double>(so_far.depth) + 8);
  return static_cast<double>(so_far.states) * places_within(ticks) / std::max(covered, 1.0);
}

bool Spread::is_beyond(const Budget& budget, const World& world, const Findings& known,
                       const Progress& so_far) const {
  const double least_bytes_to_a_state =
      std::max(8.0, so_far.states > 10'000 ? 40 * so_far.share_played() : 0);
  constexpr double margin = 4;
  constexpr double margin_unseen = 100;
  // By then the fractions have mixed.
  constexpr double many_ticks = 90;
  // A win that is not known may be a few pushes away, and a fault anywhere.
  if (arrivals_.empty() || world.traits().can_fault || (!known.solvable() && !world.pushables().empty()))
    return false;
  const double room = std::min(static_cast<double>(budget.states),
                               static_cast<double>(budget.memory) / least_bytes_to_a_state);
  const double horizon = known.win && !known.win->shortest ? 0.6 * static_cast<double>(known.win->keys.size())
                                                           : arrivals_.back() + many_ticks;
  const double by_speeds =
      horizon < many_ticks ? 0 : places_within(horizon) * cell_ * cell_ * states_to_a_pixel(world);
  return (has_fine_speeds(world) && by_speeds > margin_unseen * room) ||
         states_within(horizon, so_far) > margin * room;
}

}  // namespace shadowbox
