#include "core/run/narration.hpp"

#include <fmt/core.h>

#include "core/geometry/projection.hpp"
#include "core/run/phase_story.hpp"
#include "core/scene/words.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {
namespace {

// In the order of their enumerations.
constexpr std::array<std::string_view, 44> phase_names{
    "input",    "move", "border",     "project", "push",    "back_off", "obstacles", "drift",  "want",
    "travel",   "meet", "blocked",    "nudge",   "rebound", "climb",    "follow",    "ground", "jump",
    "pull",     "halt", "path",       "carry",   "shove",   "slip",     "crush",     "touch",  "pit",
    "take",     "open", "steer",      "lock",    "ladder",  "buffer",   "no_jump",   "spring", "wall_jump",
    "air_jump", "cut",  "wall_slide", "kick",    "bounce",  "hand_on",  "friction",  "told"};
constexpr std::array<std::string_view, 23> event_names{
    "contact",      "push", "blocked",  "edge",         "overlap", "escape",  "tunnel",      "contact_begins",
    "contact_ends", "win",  "loss",     "pickup",       "crush",   "landing", "kick",        "bounce",
    "opening",      "jump", "teleport", "not_a_number", "script",  "note",    "fall_through"};

std::string edge_names(Edges edges) {
  std::vector<std::string_view> names;
  if (edges.left) names.emplace_back("left");
  if (edges.right) names.emplace_back("right");
  if (edges.top) names.emplace_back("top");
  if (edges.bottom) names.emplace_back("bottom");
  return listed(names, "and") + (names.size() > 1 ? " edges" : " edge");
}

/// Puts one phase into words.
class Narrator {
 public:
  Narrator(const Phase& phase, const TickRecord& record)
      : phase_(phase), keys_(record.keys), world_(record.world()), lost_(record.before->lost) {}

  std::string text() const {
    switch (phase_.kind) {
      case PhaseKind::input: return input();
      case PhaseKind::move: return phase_.moves.empty() ? body() + " stays" : moves();
      case PhaseKind::border: return border();
      case PhaseKind::project: return projection();
      case PhaseKind::push: return phase_.moves.empty() ? other() + " is already flush" : moves();
      case PhaseKind::back_off: return phase_.moves.empty() ? "no held key calls for it" : moves();
      case PhaseKind::obstacles: return obstacles();
      case PhaseKind::drift: return drift();
      case PhaseKind::want: return want();
      case PhaseKind::travel: return travel();
      case PhaseKind::meet: return fmt::format("{} meets {}, which joins the move", body(), other());
      case PhaseKind::blocked: return blocked();
      case PhaseKind::nudge:
      case PhaseKind::climb: return nudge();
      case PhaseKind::rebound: return rebound();
      case PhaseKind::follow: return fmt::format("{} is {} px below: {}", other(), phase_.amount, moves());
      case PhaseKind::ground: return ground();
      case PhaseKind::pull: return pull();
      case PhaseKind::halt: return fmt::format("{} y speed {} → 0", body(), fine_text(phase_.earlier));
      default: return story_of(phase_, world_);
    }
  }

 private:
  std::string name(BodyIndex index) const {
    return index == no_body ? "the field's edge" : world_.body(index).name;
  }
  std::string body() const { return name(phase_.body); }
  std::string other() const { return name(phase_.other); }
  std::string_view way() const { return name_of(facing_of(phase_.direction)); }

  /// The first move, which in most phases is the only one.
  std::string moves() const {
    const auto& [index, from, to] = phase_.moves.front();
    if (from.y == to.y) return fmt::format("{} x {} → {}", name(index), from.x, to.x);
    if (from.x == to.x) return fmt::format("{} y {} → {}", name(index), from.y, to.y);
    return fmt::format("{} ({}, {}) → ({}, {})", name(index), from.x, from.y, to.x, to.y);
  }

  std::string input() const {
    if (lost_) return "the run is lost, so nothing changes";
    const bool several = keys_.any() && key_names(keys_).find(' ') != std::string::npos;
    if (!several) return key_names(keys_) + " is held";
    const bool one_counts =
        keys_.any_arrow() && world_.traits().is_built_in && world_.ruleset().reads_one_key(world_.rules());
    return key_names(keys_) + " are held" +
           (one_counts ? fmt::format("; {} counts", name_of(keys_.first())) : "");
  }

  std::string border() const {
    if (!phase_.edges.any()) return body() + " is inside";
    return fmt::format("past the {}{}", edge_names(phase_.edges), phase_.moves.empty() ? "" : ": " + moves());
  }

  std::string projection() const {
    const Projection& shadows = phase_.projection;
    const double shared = true_shared_length(shadows);
    const std::string whose = world_.pushables().size() > 1 ? other() + ": " : "";
    if (shared == 0) return whose + "only touching, so no hit";
    if (shared < 0)
      return fmt::format("{}gap of {}, so no hit", whose, length_text(-shared, shadows_of(shadows)));
    return fmt::format("{}overlap, {}", whose, length_text(shared, shadows_of(shadows)));
  }

  std::string obstacles() const {
    if (phase_.stop == Stop::nothing) return "nothing that moved overlaps one";
    if (phase_.moves.empty()) return fmt::format("{} overlaps {}", body(), other());
    return fmt::format("all go back: {}{}", moves(), phase_.moves.size() > 1 ? ", …" : "");
  }

  std::string drift() const {
    if (phase_.other != no_body) return fmt::format("{}, into {}", moves(), other());
    return phase_.edges.any() ? fmt::format("{}, past the {}", moves(), edge_names(phase_.edges)) : moves();
  }

  std::string want() const {
    const std::string wish = fmt::format(
        "{} wants {} px {}", body(), phase_.amount == 0 ? "under 1" : std::to_string(phase_.amount), way());
    if (phase_.speed % fine_pixel == 0 && phase_.earlier == 0) return wish;
    return fmt::format("{} (speed {}, carry {})", wish, fine_text(phase_.speed), fine_text(phase_.earlier));
  }

  std::string travel() const {
    if (phase_.moves.size() == 1) return moves();
    if (const Displacement& last = phase_.moves.back();
        last.to - last.from != phase_.direction * phase_.amount) {
      return fmt::format("{} goes {} px {}, and gathers {} on the way", body(), phase_.amount, way(),
                         counted(phase_.moves.size() - 1, "body", "bodies"));
    }
    constexpr std::size_t most_named = 4;
    const std::size_t named = phase_.moves.size() > most_named ? most_named - 1 : phase_.moves.size();
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < named; ++i) names.emplace_back(world_.body(phase_.moves[i].body).name);
    const std::string more = fmt::format("{} more", phase_.moves.size() - named);
    if (named < phase_.moves.size()) names.emplace_back(more);
    return fmt::format("{} go {} px {} together", listed(names, "and"), phase_.amount, way());
  }

  std::string blocked() const {
    const std::string met = fmt::format("{} meets {} with {} px to go", body(), other(), phase_.amount);
    return phase_.stop == Stop::push_limit ? met + ", and may not push it" : met;
  }

  std::string nudge() const {
    const Displacement& move = phase_.moves.front();
    return fmt::format("the way past {} is {} px {}: {}", other(), phase_.amount,
                       name_of(facing_of(move.to - move.from)), moves());
  }

  std::string rebound() const {
    const std::string speeds = fmt::format("{} speed {} → {}", phase_.direction.x != 0 ? "x" : "y",
                                           fine_text(-phase_.speed), fine_text(phase_.speed));
    return phase_.moves.empty() ? fmt::format("{} {}", body(), speeds)
                                : fmt::format("{}, {}", moves(), speeds);
  }

  std::string ground() const {
    if (phase_.stop != Stop::nothing) return fmt::format("{} stands on {}", body(), other());
    if (phase_.amount == 0) return "in the air, and may not jump";
    return "in the air, with coyote time for " + counted(static_cast<std::size_t>(phase_.amount), "tick");
  }

  std::string pull() const {
    if (phase_.stop != Stop::nothing) return fmt::format("{} rests on {}", body(), other());
    return fmt::format("{} y speed {} → {}", body(), fine_text(phase_.earlier), fine_text(phase_.speed));
  }

  const Phase& phase_;
  Keys keys_;
  const World& world_;
  bool lost_;
};

}  // namespace

std::string_view name_of(PhaseKind kind) { return phase_names[static_cast<std::size_t>(kind)]; }
std::string_view name_of(EventKind kind) { return event_names[static_cast<std::size_t>(kind)]; }

std::optional<PhaseKind> find_phase_kind(std::string_view name) {
  const auto word = parse_word(name, phase_names);
  return word ? std::optional{static_cast<PhaseKind>(*word)} : std::nullopt;
}

Result<EventMask> parse_fault_kinds(std::string_view list) {
  std::vector<std::string_view> names;
  std::vector<EventKind> kinds;
  for (std::size_t i = 0; i < event_names.size(); ++i) {
    if (!is_fault(static_cast<EventKind>(i))) continue;
    names.push_back(event_names[i]);
    kinds.push_back(static_cast<EventKind>(i));
  }
  EventMask mask = 0;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    std::string word(trimmed(list.substr(start, end - start)));
    std::ranges::replace(word, '-', '_');
    const auto found = parse_word(word, names);
    if (!found) return found.error();
    mask |= mask_of(kinds[*found]);
    start = end + 1;
  }
  return mask;
}

std::vector<std::string_view> names_in(EventMask kinds) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < event_names.size(); ++i) {
    if ((kinds >> i & 1U) != 0) names.push_back(event_names[i]);
  }
  return names;
}

std::string key_names(Keys keys) {
  std::vector<std::string_view> names;
  if (keys.up) names.emplace_back("Up");
  if (keys.down) names.emplace_back("Down");
  if (keys.left) names.emplace_back("Left");
  if (keys.right) names.emplace_back("Right");
  if (keys.jump) names.emplace_back("Jump");
  if (keys.action) names.emplace_back("Action");
  return names.empty() ? "no key" : listed(names, "and");
}

std::string phase_title(const Phase& phase) {
  if (phase.report) return phase.report->title;
  if (phase.kind == PhaseKind::project) return "Project on " + axis_name(to_point(phase.projection.axis));
  if (phase.kind == PhaseKind::want) return "Sweep on " + axis_name(to_point(phase.direction));
  std::string title(name_of(phase.kind));
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  std::ranges::replace(title, '_', ' ');
  return title;
}

std::string phase_text(const Phase& phase, const TickRecord& record) {
  return phase.report ? phase.report->text : Narrator(phase, record).text();
}

std::string event_text(const Event& event, const Scene& scene) {
  const auto name = [&](BodyIndex body) { return body == no_body ? "" : scene.bodies[body].name; };
  if (event.text != nullptr) return *event.text;
  const std::string a = name(event.body);
  const std::string b = name(event.other);
  switch (event.kind) {
    case EventKind::contact: return fmt::format("{} and {} are in contact", a, b);
    case EventKind::push: return fmt::format("{} pushes {}", a, b);
    case EventKind::blocked: return fmt::format("{} is blocked by {}", a, b);
    case EventKind::edge: return a + " meets the field's edge";
    case EventKind::overlap: return fmt::format("{} ends the tick inside {}", a, b);
    case EventKind::escape: return a + " has left the field";
    case EventKind::tunnel: return fmt::format("{} passed right through {}", a, b);
    case EventKind::contact_begins: return fmt::format("{} and {} come into contact", a, b);
    case EventKind::contact_ends: return fmt::format("{} and {} separate", a, b);
    case EventKind::win: return scene.rules.win == Winning::any ? "a goal is filled" : "every goal is filled";
    case EventKind::loss:
      if (event.other == no_body) return a + " fell into the pit";
      return fmt::format("{} {} {}", a,
                         scene.bodies[event.other].kind == Kind::hazard ? "touched" : "was crushed by", b);
    case EventKind::pickup: return fmt::format("{} picks up {}", a, b);
    case EventKind::crush: return fmt::format("{} is crushed by {}", a, b);
    case EventKind::landing:
      return fmt::format("{} lands on {}", a, event.other == no_body ? "the field's edge" : b);
    case EventKind::kick: return fmt::format("{} kicks {}", a, b);
    case EventKind::bounce:
      return fmt::format("{} bounces off {}", a, event.other == no_body ? "the field's edge" : b);
    case EventKind::opening: return fmt::format("{} opens, since {} is gone", a, b);
    case EventKind::teleport: return a + " teleported";
    case EventKind::not_a_number: return a + " has a position or size that is NaN or infinite";
    case EventKind::fall_through: return fmt::format("{} sinks through {}, which it stood on", a, b);
    case EventKind::note: return "there is a note";
    case EventKind::script: return "the script reports a fault";
    case EventKind::jump: return a + (event.other == no_body ? " jumps" : " jumps off " + b);
  }
  return {};
}

std::string false_cache_text(std::string_view caches) {
  return fmt::format(
      "the same tick can end in two ways, since {} was given to game.cache and does change a result", caches);
}

}  // namespace shadowbox
