#include <fmt/core.h>
#include <algorithm>

#include "core/run/measures.hpp"
#include "core/scene/models.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

std::string skipping_readout(const World& world, const Scene& scene) {
  if (world.player() == no_body) return "";
  const Body& player = scene.bodies[world.player()];
  const std::int32_t on_x = thinnest_safe_wall(scene.rules, player, Axis::x);
  const std::int32_t on_y = thinnest_safe_wall(scene.rules, player, Axis::y);
  std::string text;
  if (!world.pushables().empty()) {
    const auto step_for = [&](BodyIndex body) { return skipping_step(player, scene.bodies[body]); };
    const BodyIndex smallest = std::ranges::min(world.pushables(), {}, step_for);
    text = fmt::format(" At a step of {} px or more, {} can leap over {} without touching it.",
                       step_for(smallest), player.name, scene.bodies[smallest].name);
  }
  if (world.walls().empty() && !text.empty()) return text;
  if (std::max(on_x, on_y) == 1) return text + " At this step it cannot leap over any wall.";
  return text + fmt::format(" To stop it, a wall must be {} px wide and {} px high.", on_x, on_y);
}

}  // namespace

std::string step_readout(const World& world, const Scene& scene) {
  const ModelTraits traits = traits_of(scene.rules.model);
  const std::string speed = rounded_text(pixels_per_second(scene.rules)) + " px a second.";
  if (traits.can_fault) return speed + skipping_readout(world, scene);
  return traits.jumps ? speed
                      : speed + " No solid is ever passed through, but a long step can pass over a goal.";
}

std::string run_readout(const Rules& rules) {
  const auto takes = [&](FineSpeed rate) {
    return rate == 0 ? "for ever"
                     : counted(static_cast<std::size_t>((rules.step.fine() + rate - 1) / rate), "tick");
  };
  std::string text;
  if (rules.acceleration) text = fmt::format("Reaching full speed takes {}. ", takes(*rules.acceleration));
  if (rules.deceleration) text += fmt::format("Stopping takes {}.", takes(*rules.deceleration));
  return text;
}

std::string jump_readout(const Rules& rules, std::int32_t cell) {
  const auto jump = free_jump(rules);
  if (!jump) return "The jump does not leave the ground.";
  if (!jump->lands) return "A jump is still in the air after 1,000 ticks.";
  const auto cells = [&](std::int32_t pixels) { return decimal_text(std::int64_t{pixels} * 10 / cell * 10); };
  const auto tap = free_jump(rules, {.held = false});
  return fmt::format(
      "A jump is {} px high and reaches {} px, in {}. That is {} and {} cells.{}", jump->height, jump->reach,
      counted(jump->path.size() - 1, "tick"), cells(jump->height), cells(jump->reach),
      tap && tap->height != jump->height ? fmt::format(" A tap is {} px high.", tap->height) : "");
}

std::string ball_readout(const Rules& rules) {
  if (!rules.kick || rules.friction.value_or(0) == 0) return "";
  const FineSpeed ticks = (*rules.kick + *rules.friction - 1) / *rules.friction;
  const double distance =
      static_cast<double>(ticks) * (in_pixels(*rules.kick) - in_pixels(*rules.friction * (ticks - 1)) / 2);
  return fmt::format("A kicked ball rolls about {:.0f} px, in {}.", distance,
                     counted(static_cast<std::size_t>(ticks), "tick"));
}

}  // namespace shadowbox
