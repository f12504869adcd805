#include <fmt/format.h>

#include "app/commands/inputs.hpp"
#include "app/commands/linking.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "core/formats/game_levels.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/run/comparison.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

/// One of the two runs. Its ticks are counted as the other's are.
struct Side {
  std::string name;
  std::shared_ptr<RunReader> run;
  /// What is added to its own ticks.
  Tick shift = 0;

  Tick first() const { return run->first() + shift; }
  Tick last() const { return run->length() + shift; }
  SnapshotPtr at(Tick tick) const { return run->end_of(tick - shift); }
  bool lost(Tick tick) const { return run->lost(tick - shift); }
  bool stands_still(Tick tick) const { return run->digest(tick - shift) == run->digest(tick - 1 - shift); }
};
using Sides = std::array<Side, 2>;

Result<Side> played_side(const SceneFile& file, const std::string& source, std::string name) {
  auto timeline = timeline_of(file, source);
  if (const auto played = timeline ? play_through(*timeline, source) : timeline.error(); !played)
    return played.error();
  return Side{std::move(name), std::make_shared<Timeline>(*std::move(timeline))};
}

/// The scene as it is, and with `--against`.
Result<Sides> read_change(const Arguments& arguments) {
  if (arguments.against.empty() || !arguments.more_scenes.empty())
    return Error{"--against is required, as in --against step=36, unless one of two files is a recording"};
  auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  const auto plain = played_side(opened->file, arguments.scene, "the plain run");
  if (!plain) return plain.error();
  if (auto applied = change_start(opened->file, arguments.against, "--against"); !applied)
    return applied.error();
  const auto changed = played_side(opened->file, arguments.scene, "the changed run");
  if (!changed) return changed.error();
  return Sides{*plain, *changed};
}

/// A scene starts where the recording does, and is played with its keys.
Result<Side> play_along(const std::string& source, const RunReader& recorded, const Arguments& arguments) {
  auto opened = read_scene({.scene = source,
                            .settings = arguments.settings,
                            .level = arguments.level,
                            .roles = arguments.roles,
                            .guess = arguments.guess});
  if (!opened) return opened.error();
  const Tick shift = tick_before_keys(recorded);
  opened->file.run = SavedRun{{keys_after(shift, recorded)}};
  auto side = played_side(opened->file, source, source);
  if (side) side->shift = shift;
  return side;
}

Result<Sides> read_with_recording(const Arguments& arguments) {
  const std::vector<std::string>& others =
      arguments.more_scenes.empty() ? arguments.against : arguments.more_scenes;
  if (others.size() != 1)
    return Error{
        "a recording is compared with one other file, as in `compare a.csv b.csv` or `compare a.csv "
        "scene.json`"};
  Sides sides{Side{arguments.scene}, Side{others[0]}};
  Arguments own = arguments;
  if (!is_recording(sides[0].name) || !is_recording(sides[1].name)) own.settings.clear();
  for (Side& side : sides) {
    if (!is_recording(side.name)) continue;
    own.scene = side.name;
    const auto run = read_recording(own, {});
    if (!run) return run.error();
    side.run = *run;
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (sides[i].run) continue;
    const auto side = play_along(sides[i].name, *sides[1 - i].run, arguments);
    if (!side) return side.error();
    sides[i] = *side;
  }
  return sides;
}

/// A scene or a recording, and a linked game that is played with the same keys. A setting is for the game if
/// it has such a parameter, and otherwise for the scene.
Result<Sides> read_with_game(const Arguments& arguments) {
  auto request = read_link_request(arguments);
  if (!request) return request.error();
  std::unique_ptr<Connection> connection = Connection::open(request->launch);
  Arguments own = arguments;
  const auto is_the_games = [&](const std::string& setting) {
    return sets_a_parameter(setting, connection->greeting());
  };
  std::erase_if(own.settings, is_the_games);
  std::erase_if(request->settings, std::not_fn(is_the_games));
  Side first{arguments.scene};
  if (is_recording(arguments.scene)) {
    const auto run = read_recording(own, {});
    if (!run) return run.error();
    first.run = *run;
  } else {
    const auto opened = read_scene({.scene = own.scene,
                                    .settings = own.settings,
                                    .level = level_names(own.scene).size() > 1 ? own.level : "",
                                    .roles = own.roles,
                                    .keys = own.keys,
                                    .keys_from = own.keys_from,
                                    .guess = own.guess});
    const auto side = opened ? played_side(opened->file, own.scene, own.scene) : opened.error();
    if (!side) return side.error();
    first = *side;
  }
  const Tick shift = tick_before_keys(*first.run);
  const auto played = play_game(std::move(connection), *request, keys_after(shift, *first.run));
  if (!played) return played.error();
  if (played->failure) return *played->failure;
  return Sides{first, Side{"the game", played->run, shift}};
}

/// What a side's bodies are called that were not compared. Of a scene's, only those that move are worth
/// telling.
std::vector<std::string> unmatched_names(const Sides& sides, const Comparison& comparison, Tick tick) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const SnapshotPtr now = sides[i].at(tick);
    for (const BodyIndex body : comparison.unmatched(i)) {
      if (now->world->moves(body) || now->is_reshaped(body) || !now->world->body(body).path.empty())
        names.push_back(now->world->body(body).name);
    }
  }
  return names;
}

/// The first tick in a stretch on which a side is lost and the other is not.
std::optional<Tick> lone_loss(const Side& side, const Side& other, Tick first, Tick last) {
  for (Tick tick = first; tick <= last; ++tick) {
    if (side.lost(tick) && !other.lost(tick)) return tick;
  }
  return std::nullopt;
}

std::string loss_line(const Side& side, Tick tick) {
  std::string line = fmt::format("{} was lost on tick {}", side.name, tick);
  if (tick == side.first()) return line;
  const TickRecord record = side.run->record(tick - side.shift);
  const auto loss = std::ranges::find(record.log.events, EventKind::loss, &Event::kind);
  return loss == record.log.events.end() ? line : line + ": " + event_text(*loss, record.world().scene());
}

std::optional<Tick> first_parting(const Sides& sides, Comparison& comparison, Tick first, Tick last) {
  const auto& [a, b] = sides;
  for (Tick tick = first; tick <= last; ++tick) {
    const bool is_still = tick > first && a.stands_still(tick) && b.stands_still(tick);
    if (!is_still && !comparison.differences(*a.at(tick), *b.at(tick)).empty()) return tick;
  }
  return std::nullopt;
}

void print_unmatched(const std::vector<std::string>& names) {
  constexpr std::size_t most = 8;
  std::vector<std::string_view> shown(
      names.begin(), names.begin() + static_cast<std::ptrdiff_t>(std::min(names.size(), most)));
  const std::string more = fmt::format("{} more", names.size() - shown.size());
  if (names.size() > most) shown.emplace_back(more);
  print_line(
      fmt::format("Not compared, since the other run has no body of that name: {}.", listed(shown, "and")));
}

}  // namespace

Result<Status> compare_command(const Arguments& arguments) {
  const bool has_a_game = !arguments.game.empty();
  const bool is_a_change = !has_a_game && !is_recording(arguments.scene) &&
                           std::ranges::none_of(arguments.more_scenes, is_recording);
  const auto read =
      (has_a_game ? read_with_game : (is_a_change ? read_change : read_with_recording))(arguments);
  if (!read) return read.error();
  const Sides& sides = *read;
  const Side& a = sides[0];
  const Side& b = sides[1];
  const Tick first = std::max(a.first(), b.first());
  const Tick last = std::min(a.last(), b.last());
  if (first > last) return Error{fmt::format("{} and {} have no tick in common", a.name, b.name)};
  Comparison comparison(*a.at(first)->world, *b.at(first)->world,
                        a.run->abilities().can_be_edited == b.run->abilities().can_be_edited,
                        parse_real(arguments.tolerance).value_or(0));
  if (has_a_game) comparison.pair_players(*a.at(first)->world, *b.at(first)->world);
  if (!comparison.shares_a_name())
    return Error{fmt::format("{} and {} have no body of the same name", a.name, b.name)};

  // What a change does to the start is not yet a difference in play.
  const std::optional<Tick> parting =
      is_a_change ? first_difference(*a.run, *b.run) : first_parting(sides, comparison, first, last);
  const std::vector<std::string> unmatched = unmatched_names(sides, comparison, first);
  JsonList answer = JsonList::object(Spacing::tight);
  answer.add("first_difference", parting ? std::to_string(*parting) : "null");
  std::vector<std::string> lines =
      parting ? comparison.differences(*a.at(*parting), *b.at(*parting)) : std::vector<std::string>{};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (const auto tick = lone_loss(sides[i], sides[1 - i], first, parting.value_or(last)))
      lines.push_back(loss_line(sides[i], *tick));
  }
  if (arguments.json) {
    JsonList names = JsonList::array(Spacing::tight);
    for (const std::string& name : unmatched) names.add(json_string(name));
    print_line(names.empty() ? answer.text() : answer.add("unmatched", names.text()).text());
    return parting ? Status::no : Status::fine;
  }
  if (parting) {
    print_line(fmt::format("The runs diverge at tick {}:", *parting));
  } else if (is_a_change) {
    print_line(fmt::format("Every position is the same on all {}.", counted(last, "tick")));
  } else {
    print_line(fmt::format(
        "{} from tick {} to {}, the only ticks that both runs have.",
        unmatched.empty() ? "Every position is the same" : "The bodies that are in both runs match", first,
        last));
  }
  for (const std::string& line : lines) print_line("  " + line);
  if (!unmatched.empty()) print_unmatched(unmatched);
  return parting ? Status::no : Status::fine;
}

}  // namespace shadowbox
