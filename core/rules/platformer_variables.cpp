#include "core/rules/platformer_variables.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/rules/balls.hpp"
#include "core/rules/jumping.hpp"
#include "core/rules/variables.hpp"

namespace shadowbox {
namespace {

std::vector<Range> fall_positions(const World& world, Axis axis) {
  return for_movers(world, [&](BodyIndex body) { return position_range(world, body, axis, 1); });
}

std::vector<Range> fall_velocities(const World& world, Axis axis) {
  const Rules& rules = world.rules();
  const FineSpeed most = rules.max_fall.fine();
  const FineSpeed falling = std::gcd(rules.gravity.fine(), most);
  return for_movers(world, [&](BodyIndex body) {
    if (is_ruled_ball(world, body)) return any_speed;
    if (body != world.player()) {
      const FineSpeed first = velocity_of(world.body(body))[axis];
      return Range{std::min<FineSpeed>(first, 0), std::max(first, most), grain_of({first, falling})};
    }
    const LevelParts::Springs springs = world.parts().springs();
    return Range{-std::max(rules.jump.fine(), springs.greatest), most,
                 grain_of({falling, rules.jump.fine(), springs.grain, rules.jump_cut, rules.fall_gravity,
                           rules.wall_slide})};
  });
}

std::vector<Range> fall_carries(const World& world, Axis axis) {
  std::vector<Range> ranges = fall_velocities(world, axis);
  FineSpeed& own = ranges[world.slot(world.player())].stride;
  if (world.parts().has_ladders())
    own = grain_of({own, world.rules().climb.value_or(world.rules().step.fine())});
  for (Range& range : ranges) range = carry_range(range.stride);
  return ranges;
}

template <auto Part>
constexpr StateVariable controller_variable(std::string_view name, std::string_view unit, RangesOf ranges,
                                            bool always_shown = false) {
  using Value = std::decay_t<decltype(Controller{}.*Part)>;
  return {.name = name,
          .unit = unit,
          .type = std::is_same_v<Value, bool> ? StateVariable::Type::flag : StateVariable::Type::count,
          .ranges = ranges,
          .get = [](const State& state,
                    std::uint32_t) { return static_cast<std::int64_t>(state.controller.*Part); },
          .set = [](const World&, State& state, std::uint32_t,
                    std::int64_t value) { state.controller.*Part = static_cast<Value>(value); },
          .always_shown = always_shown};
}

using Ranges = std::vector<Range>;

constexpr std::array side_view_variables{
    position_variable<Axis::x>(swept_positions),
    position_variable<Axis::y>(fall_positions),
    velocity_variable<Axis::x>(drift_velocities),
    carry_variable<Axis::x>(steady_carries),
    velocity_variable<Axis::y>(fall_velocities),
    carry_variable<Axis::y>(fall_carries),
    controller_variable<&Controller::ground>(
        "ground counter", "ticks",
        [](const World& world, Axis) {
          return Ranges{{1, world.rules().coyote + 1}};
        },
        true),
    controller_variable<&Controller::asked>("jump asked", "ticks",
                                            [](const World& world, Axis) {
                                              return Ranges{{1, world.rules().jump_buffer.value_or(0) + 1}};
                                            }),
    controller_variable<&Controller::air_jumps>("air jumps", "",
                                                [](const World& world, Axis) {
                                                  return Ranges{{0, world.rules().air_jumps}};
                                                }),
    controller_variable<&Controller::lock>(
        "steering lock", "ticks",
        [](const World& world, Axis) {
          return Ranges{{0, world.rules().wall_jump ? world.rules().wall_jump_ticks : 0}};
        }),
    controller_variable<&Controller::jump_held>(
        "jump held", "",
        [](const World& world, Axis) { return Ranges{flag_range(reads_presses(world.rules()))}; }),
    controller_variable<&Controller::climbing>(
        "climbing", "",
        [](const World& world, Axis) { return Ranges{flag_range(world.parts().has_ladders())}; }),
    controller_variable<&Controller::sprung>(
        "sprung", "",
        [](const World& world, Axis) {
          return Ranges{flag_range(world.rules().jump_cut && world.parts().springs().greatest > 0)};
        }),
    crushed_variable,
    taken_variable,
    clock_variable,
    lost_variable};

}  // namespace

std::span<const StateVariable> platformer_variables() { return side_view_variables; }

}  // namespace shadowbox
