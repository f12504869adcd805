#include "editor/document/feels.hpp"

#include <algorithm>
#include <cmath>

#include "core/run/measures.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {
namespace {

/// Lengths are in the player's heights, and times in seconds.
struct Feel {
  double speed;
  double to_full_speed;
  double to_rest;
  /// The share of those two rates that is left in the air.
  double air_control;
  double jump_height;
  double to_top;
  /// Times the gravity of the rise.
  double fall_gravity;
  /// Shares of the jump's speed.
  double jump_cut;
  double max_fall;
  double coyote;
};

/// In the order of their names.
constexpr std::array<Feel, feel_names.size()> feels{{{6.5, 0.08, 0.05, 0.8, 2.8, 0.32, 1.6, 0.35, 1.3, 0.1},
                                                     {5.5, 0.25, 0.25, 0.6, 3.4, 0.62, 0.8, 0.5, 0.7, 0.15},
                                                     {5, 0.4, 0.2, 0.3, 2.2, 0.28, 2, 0.6, 1.8, 0.06},
                                                     {7, 0.9, 1.6, 1, 2.8, 0.38, 1.2, 0.4, 1.3, 0.1}}};

FineSpeed bounded(double speed) { return std::clamp<FineSpeed>(std::llround(speed), 1, max_nudged_speed); }

}  // namespace

Rules with_feel(Rules rules, std::size_t feel, std::int32_t player_height) {
  const Feel& chosen = feels[feel];
  const auto ticks = [&](double seconds) {
    return std::max(static_cast<std::int32_t>(std::lround(seconds * rules.tick_rate)), 1);
  };
  // Whole hundredths are easier to read, and to prove.
  const auto tidy = [](double speed) { return bounded(speed < 500 ? speed : std::round(speed / 100) * 100); };
  const double step = chosen.speed * player_height * fine_pixel / rules.tick_rate;
  rules.step = TickSpeed::from_fine(tidy(step));
  rules.acceleration = tidy(step / ticks(chosen.to_full_speed));
  rules.deceleration = tidy(step / ticks(chosen.to_rest));
  if (!traits_of(rules.model).jumps) return rules;

  rules.air_acceleration = tidy(step / ticks(chosen.to_full_speed) * chosen.air_control);
  rules.air_deceleration = tidy(step / ticks(chosen.to_rest) * chosen.air_control);
  const auto height = static_cast<std::int32_t>(std::clamp(chosen.jump_height * player_height, 1.0, 1000.0));
  rules = with_jump_shape(rules, {height, ticks(chosen.to_top)});
  const auto jump = static_cast<double>(rules.jump.fine());
  rules.fall_gravity = tidy(static_cast<double>(rules.gravity.fine()) * chosen.fall_gravity);
  rules.jump_cut = tidy(jump * chosen.jump_cut);
  rules.max_fall = TickSpeed::from_fine(tidy(jump * chosen.max_fall));
  rules.jump_buffer = rules.coyote = ticks(chosen.coyote);
  return rules;
}

Rules with_football(Rules rules) {
  const auto step = static_cast<double>(rules.step.fine());
  rules.kick = bounded(2 * step);
  rules.friction = bounded(step / 30);
  rules.bounce = fine_pixel * 7 / 10;
  return rules;
}

}  // namespace shadowbox
