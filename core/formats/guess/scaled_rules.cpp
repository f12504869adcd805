#include "core/formats/guess/scaled_rules.hpp"

#include <algorithm>
#include <cmath>

#include "core/scene/models.hpp"
#include "core/scene/route.hpp"
#include "core/scene/speeds.hpp"

namespace shadowbox {

Vec2 usual_player_size(Vec2 cell_size) {
  return {std::max(cell_size.x * 3 / 4, 1), std::max(cell_size.y * 7 / 8, 1)};
}

Rules scaled_rules(Model model, Vec2 player_size, Vec2 cell_size) {
  const bool jumps = traits_of(model).jumps;
  // In half cells, so that a player who is drawn a little differently in each level has the same rules.
  const double half_cell = cell_size.y / 2.0;
  const double unit =
      std::min(std::max(std::round(player_size.y / half_cell), jumps ? 3.0 : 2.0) * half_cell, 2000.0);
  // Every speed is a multiple of one grain, which keeps a level's states few enough to search.
  const double grain = std::exp2(std::max(std::round(std::log2(unit / 48)), -4.0));
  const auto in_grains = [&](double speed) {
    return std::llround(std::max(std::round(speed / grain), 1.0) * grain * fine_pixel);
  };

  Rules rules{.model = model,
              .tick_rate = 60,
              .nudge = std::clamp(static_cast<std::int32_t>(unit / 5), 1, 64),
              .coyote = 5};
  // A run of six units a second, and a jump of nearly three: over four cells.
  const double jump = std::sqrt(2 * grain * 2.8 * unit);
  rules.step = TickSpeed::from_fine(in_grains(unit / 10));
  rules.gravity = TickSpeed::from_fine(in_grains(grain));
  rules.jump = TickSpeed::from_fine(in_grains(jump));
  rules.max_fall = TickSpeed::from_fine(in_grains(jump * 4 / 3));
  if (!jumps) return rules;
  rules.acceleration = in_grains(grain);
  rules.deceleration = in_grains(2 * grain);
  rules.jump_cut = in_grains(jump / 3);
  rules.jump_buffer = 5;
  rules.climb = in_grains(unit / 16);
  rules.pit = rules.drop_through = rules.one_way_slopes = true;
  return rules;
}

FineSpeed spring_speed(const Rules& rules) {
  const FineSpeed grain = std::max<FineSpeed>(rules.gravity.fine(), 1);
  return std::clamp(rules.jump.fine() * 3 / 2 / grain * grain, fine_pixel, max_nudged_speed);
}

FineSpeed path_speed(const Rules& rules) {
  return std::clamp<FineSpeed>(rules.step.fine() / (fine_pixel * 5 / 4) * fine_pixel / 2, fine_pixel / 2,
                               max_path_speed);
}

}  // namespace shadowbox
