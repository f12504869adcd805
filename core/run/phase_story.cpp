#include "core/run/phase_story.hpp"

#include <fmt/core.h>

#include "core/geometry/point.hpp"
#include "core/scene/words.hpp"
#include "core/sim/keys.hpp"

namespace shadowbox {
namespace {

std::string ticks_text(std::int32_t ticks) { return counted(static_cast<std::size_t>(ticks), "tick"); }

class Story {
 public:
  Story(const Phase& phase, const World& world)
      : phase_(phase),
        world_(world),
        rules_(world.rules()),
        body_(name(phase.body)),
        other_(name(phase.other)) {}

  std::string text() const {
    switch (phase_.kind) {
      case PhaseKind::path: return path();
      case PhaseKind::carry:
        return fmt::format("{} is carried {} px {} by {}", body_, phase_.amount, way(), other_);
      case PhaseKind::shove:
        return fmt::format("{} is pushed {} px {} by {}", body_, phase_.amount, way(), other_);
      case PhaseKind::slip:
        return fmt::format("{} slips {} px {}, and so is not crushed by {}", body_, phase_.amount, way(),
                           other_);
      case PhaseKind::crush:
        return fmt::format("{} is crushed between {} and {}{}", body_, other_, name(phase_.against),
                           phase_.body == world_.player() ? ": the run is lost" : ", and is gone");
      case PhaseKind::touch: return touch();
      case PhaseKind::pit: return body_ + " reaches the field's bottom: the run is lost";
      case PhaseKind::take:
        return fmt::format("{} is gone: {} of {}", other_, phase_.amount,
                           counted(world_.parts().pickups().size(), "pickup"));
      case PhaseKind::open:
        return fmt::format("{} opens, since {} was the last that it needed", body_, other_);
      case PhaseKind::steer: return steer();
      case PhaseKind::lock:
        return fmt::format("no steering after a wall jump, for {} more; x speed stays {}",
                           ticks_text(phase_.amount), fine_text(phase_.speed));
      case PhaseKind::ladder: return ladder();
      case PhaseKind::buffer:
        return phase_.amount == 0
                   ? "the buffered jump runs out, with no ground under it"
                   : (phase_.amount == 1
                          ? "this is the buffered jump's last chance"
                          : fmt::format("a jump is buffered, for {} more", ticks_text(phase_.amount - 1)));
      case PhaseKind::no_jump: return no_jump();
      case PhaseKind::jump:
        return fmt::format("{}{}{}", launch(), phase_.stop == Stop::nothing ? ", in coyote time" : "",
                           buffered());
      case PhaseKind::spring:
        return fmt::format("{} launches {}: y speed becomes {}", other_, body_, fine_text(phase_.speed));
      case PhaseKind::wall_jump:
        return fmt::format("{} jumps off {} at {}{}", body_, other_, velocity_text(phase_.after), buffered());
      case PhaseKind::air_jump:
        return fmt::format("{}; {} left", launch(),
                           counted(static_cast<std::size_t>(phase_.amount), "air jump"));
      case PhaseKind::cut: return "jump is let go: y speed " + change();
      case PhaseKind::wall_slide:
        return fmt::format("{} presses against {}: y speed {}", body_, other_, change());
      case PhaseKind::kick: return fmt::format("{} kicks {} along {}", other_, body_, turn());
      case PhaseKind::bounce: return fmt::format("{} bounces off {} about {}", body_, other_, turn());
      case PhaseKind::hand_on: return fmt::format("{} hands speed on to {} along {}", other_, body_, turn());
      case PhaseKind::friction:
        return fmt::format("{} speed {} → {}", body_, speed_text(phase_.before), speed_text(phase_.after));
      default: return {};
    }
  }

 private:
  std::string name(BodyIndex index) const {
    return index == no_body ? "the field's edge" : world_.body(index).name;
  }
  std::string_view way() const { return name_of(facing_of(phase_.direction)); }
  std::string change() const { return fine_text(phase_.earlier) + " → " + fine_text(phase_.speed); }
  std::string launch() const { return fmt::format("{} y speed becomes {}", body_, fine_text(phase_.speed)); }
  std::string buffered() const {
    return phase_.amount == 0 ? "" : fmt::format("; jump buffered {} ago", ticks_text(phase_.amount));
  }

  std::string turn() const {
    const Point normal = unit(to_point(phase_.normal * -1));
    return fmt::format("the normal ({}, {}): velocity {} → {}", rounded_text(normal.x),
                       rounded_text(normal.y), velocity_text(phase_.before), velocity_text(phase_.after));
  }

  std::string path() const {
    const Vec2 by = phase_.moves[0].to - phase_.moves[0].from;
    std::string ways;
    for (const Axis axis : both_axes) {
      if (by[axis] != 0)
        ways += fmt::format("{}{} px {}", ways.empty() ? "" : " and ", std::abs(by[axis]),
                            name_of(facing_of(along(axis, by[axis]))));
    }
    return phase_.amount == 1 ? fmt::format("{} goes {}", body_, ways)
                              : fmt::format("{} and {} more go {}", body_, phase_.amount - 1, ways);
  }

  std::string touch() const {
    return fmt::format("{} touches {} at ({}, {}): {}", body_, other_, phase_.at.x, phase_.at.y,
                       world_.body(phase_.other).kind == Kind::hazard ? "the run is lost"
                                                                      : "it goes at the end of the tick");
  }

  std::string steer() const {
    if (phase_.speed == phase_.earlier)
      return fmt::format("{} keeps its speed of {}, since the rate is 0", body_, fine_text(phase_.speed));
    const bool turns = phase_.earlier * phase_.amount < 0;
    const char* verb = turns
                           ? "turns round"
                           : (std::abs(phase_.speed) > std::abs(phase_.earlier) ? "speeds up" : "slows down");
    return fmt::format("{} {}: {} speed {}", body_, verb, phase_.direction.x != 0 ? "x" : "y", change());
  }

  std::string ladder() const {
    if (phase_.other == no_body) return body_ + " is off the ladder";
    return fmt::format("{} {} {}, which counts as standing", body_,
                       phase_.amount > 0 ? "takes hold of" : "climbs", other_);
  }

  std::string no_jump() const {
    std::string text = "it has jumped, and not landed since";
    if (phase_.cause == Flight::Cause::start) text = "it has not stood on anything yet";
    if (phase_.cause == Flight::Cause::ledge)
      text = fmt::format("left the ground {} ago; coyote is {}", ticks_text(phase_.amount), rules_.coyote);
    if (rules_.wall_jump) text += "; no wall is beside it";
    if (rules_.air_jumps > 0)
      text += phase_.earlier == 0 ? "; no air jump is left" : "; it already rises as fast as an air jump";
    if (rules_.jump_buffer > 0)
      text += fmt::format(". The press is kept for {}", ticks_text(*rules_.jump_buffer));
    return text;
  }

  const Phase& phase_;
  const World& world_;
  const Rules& rules_;
  std::string body_;
  std::string other_;
};

}  // namespace

std::string story_of(const Phase& phase, const World& world) { return Story(phase, world).text(); }

std::string velocity_text(Velocity velocity) {
  return fmt::format("({}, {})", rounded_text(in_pixels(velocity.x)), rounded_text(in_pixels(velocity.y)));
}

std::string speed_text(Velocity velocity) {
  return rounded_text(length({in_pixels(velocity.x), in_pixels(velocity.y)}));
}

}  // namespace shadowbox
