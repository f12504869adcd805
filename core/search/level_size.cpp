#include <fmt/format.h>
#include <cmath>
#include <numeric>

#include "core/scene/parameters.hpp"
#include "core/scene/settings.hpp"
#include "core/scene/words.hpp"
#include "core/search/exact/by_halves.hpp"
#include "core/search/guided/random_play.hpp"
#include "core/search/level_size.hpp"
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

/// Each speed goes to the nearest multiple of the grain. With `plain`, the player also starts and stops at
/// once.
std::vector<std::string> rounder_settings(const World& world, FineSpeed grain, bool plain) {
  std::vector<std::string> settings;
  each_speed(world, [&](const std::string& key, FineSpeed speed) {
    const FineSpeed round = std::max<FineSpeed>((speed + grain / 2) / grain, 1) * grain;
    if (plain && key.ends_with("celeration") && find_parameter(key) != nullptr) {
      settings.push_back(key + "=none");
    } else if (round != speed) {
      settings.push_back(fmt::format("{}={}", key, fine_text(round)));
    }
  });
  return settings;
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

std::optional<CoarserGame> coarser_game(const World& world, const Budget& budget) {
  constexpr std::size_t most_states = 4'000'000;
  Budget brief{std::min(budget.states, scaled_effort(*simulate(world), most_states)), budget.memory,
               budget.threads, [&](Progress progress) {
                 progress.method = Method::coarsening;
                 return budget.goes_on(progress);
               }};
  std::optional<CoarserGame> nearest;
  // The coarsest first, since if that is too large so are the rest.
  for (const auto& [grain, plain] : {std::pair{fine_pixel, true},
                                     {fine_pixel, false},
                                     {fine_pixel / 2, false},
                                     {fine_pixel / 4, false},
                                     {fine_pixel / 10, false}}) {
    std::vector<std::string> settings = rounder_settings(world, grain, plain);
    if (nearest && nearest->settings == settings) continue;
    Scene scene = world.scene();
    if (settings.empty() || !apply_settings(settings, scene)) break;
    const Findings found = search_by_halves(World(std::move(scene)), HalvesAim::faults, brief);
    if (!found.complete()) break;
    nearest = {std::move(settings), found.states};
  }
  return nearest;
}

}  // namespace shadowbox
