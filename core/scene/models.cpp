#include "core/scene/models.hpp"

#include <algorithm>
#include <array>

#include "core/scene/speeds.hpp"

namespace shadowbox {

const ModelTraits& traits_of(Model model) {
  static constexpr std::array<ModelTraits, 4> all{
      {{.can_fault = true, .has_whole_steps = true, .is_built_in = true},
       {.touches_on_the_way = true,
        .follows_paths = true,
        .has_momentum = true,
        .has_one_way_walls = true,
        .is_built_in = true},
       {.touches_on_the_way = true,
        .follows_paths = true,
        .has_momentum = true,
        .has_one_way_walls = true,
        .jumps = true,
        .is_built_in = true},
       {.can_fault = true, .has_one_way_walls = true}}};
  return all[static_cast<std::size_t>(model)];
}

Rules usual_rules(Model model) {
  constexpr TickSpeed walk = TickSpeed::from_pixels(3);
  switch (model) {
    case Model::classic: break;
    case Model::swept: return {.model = model, .step = walk, .tick_rate = 60, .nudge = 6};
    case Model::platformer:
      return {.model = model,
              .step = walk,
              .tick_rate = 60,
              .nudge = 4,
              .jump = TickSpeed::from_pixels(9),
              .coyote = 5};
    case Model::script: return {.model = model, .step = TickSpeed::from_pixels(2), .tick_rate = 60};
  }
  return {};
}

FineSpeed real_step(const Rules& rules) {
  const FineSpeed step = rules.step.fine();
  return traits_of(rules.model).has_whole_steps ? std::max<FineSpeed>(step / fine_pixel, 1) * fine_pixel
                                                : step;
}

}  // namespace shadowbox
