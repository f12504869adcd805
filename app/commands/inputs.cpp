#include "app/commands/inputs.hpp"

#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "core/formats/guess/summary.hpp"
#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/scene/settings.hpp"
#include "core/sources/script/load_script.hpp"
#include "editor/document/problems.hpp"

#include <fmt/core.h>

#include <array>
#include <memory>

namespace shadowbox {
namespace {

/// Advice that has been taken is dropped, and whoever has given some rules is told which others are still the
/// importer's.
void take_settings_as_given(MapContents& contents, const std::vector<std::string>& settings,
                            const Scene& scene) {
  OpenGuesses& open = contents.open_guesses;
  open.settle(settings, scene);
  contents.guessed = open.parts(scene);
  for (const std::string& setting : settings) {
    const std::string advice = " --set " + for_a_shell(setting);
    std::erase_if(contents.summary, [&](const std::string& line) { return line.ends_with(advice); });
  }
  const std::vector<std::string_view> left = open.rules_in_use(scene);
  if (!left.empty() && std::ranges::count(open.rules, "step") == 0)
    contents.summary.push_back(fmt::format("These rules are still guesses: {}.", listed(left, "and")));
}

Result<RunAt> at_tick(std::shared_ptr<RunReader> run, std::optional<Tick> tick, bool at_end,
                      const std::string& source) {
  if (tick && (*tick < run->first() || *tick > run->length()))
    return Error{fmt::format("--tick: found {}, but the run of {} {} at tick {}", *tick, source,
                             *tick < run->first() ? "starts" : "ends",
                             *tick < run->first() ? run->first() : run->length())};
  SnapshotPtr snapshot = run->at(tick.value_or(at_end ? run->length() : run->first()));
  return RunAt{std::move(run), std::move(snapshot)};
}

Error with_overwrite_hint(const Error& refusal) { return {refusal.message + ", or give --overwrite"}; }

}  // namespace

Result<Destination> read_output(const Arguments& arguments, Written what) {
  const Destination to(arguments.output, arguments.overwrite);
  if (const auto spared = check_replaceable(to, what); !spared) return with_overwrite_hint(spared.error());
  return to;
}

Result<void> check_extension(const std::filesystem::path& output, std::string_view extension) {
  if (output.empty() || lower_case(output.extension().string()) == extension) return {};
  return Error{
      fmt::format("{}: the extension says what to write, and must be {}", output.string(), extension)};
}

Result<void> change_start(SceneFile& file, const std::vector<std::string>& settings, std::string_view flag) {
  Result<void> changed = apply_settings(settings, file.scene, load_script);
  if (changed && file.run) changed = check_edits(file.scene.rules, file.run->log);
  return changed ? changed : Error{fmt::format("{} {}", flag, changed.error().message)};
}

Result<OpenedScene> read_scene(const Arguments& arguments, bool is_played) {
  if (is_recording(arguments.scene))
    return Error{
        arguments.scene +
        ": this is a recording, which has no rules to play by. `convert` makes a scene of any of its ticks"};
  if (!(arguments.over + arguments.anchor + arguments.scale + arguments.tolerance).empty() ||
      arguments.y_up || arguments.follow)
    return Error{
        arguments.scene +
        ": --over, --anchor, --y-up, --scale, --tolerance and --follow are for recordings, and this is none"};
  ImportOptions options{.level = arguments.level, .guess = arguments.guess};
  for (const std::string& text : arguments.roles) {
    const auto choice = parse_role(text);
    if (!choice) return Error{"--role " + choice.error().message};
    if (!options.roles) options.roles.emplace();
    (*options.roles)[choice->first] = choice->second;
  }
  auto opened = open_scene(arguments.scene, options);
  if (!opened) return opened;
  SceneFile& file = opened->file;
  if (!arguments.output.empty()) {
    Destination to(arguments.output, arguments.overwrite);
    to.used = files_used(file.scene, file.run, opened->map ? &*opened->map : nullptr);
    if (const auto spared = check_unused(to); !spared) return with_overwrite_hint(spared.error());
  }
  if (arguments.keys || !arguments.keys_from.empty()) {
    auto keys = read_keys(arguments);
    if (!keys) return keys.error();
    file.run = SavedRun{{*std::move(keys)}};
  }
  if (auto changed = change_start(file, arguments.settings, "--set"); !changed) return changed.error();
  if (opened->map) take_settings_as_given(opened->map->contents, arguments.settings, file.scene);
  if (opened->map && (is_played || !opened->map->contents.no_walls.empty())) {
    static std::set<std::string> said;  // Of an earlier level.
    for (const std::string& line : opened->map->contents.summary) {
      if (said.insert(line).second) note(fmt::format("{}: {}", arguments.scene, line));
    }
  }
  for (const std::string& warning : file.warnings) warn(warning);
  if (!is_played) return opened;
  ImageStore images;
  for (const Problem& problem : find_problems(file.scene, images))
    warn(fmt::format("{}: {}", arguments.scene, problem.text));
  return opened;
}

Result<Timeline> timeline_of(const SceneFile& file, const std::string& source) {
  if (!file.run)
    return Error{"--keys is required, as in --keys \"D*14 R*20\", unless the file is a saved run"};
  Timeline timeline(std::make_shared<const World>(file.scene), file.run->log);
  if (const RefusedTick* failure = timeline.game().start_failure())
    return Error{source + ": " + failure->what()};
  return timeline;
}

Result<void> play_through(Timeline& timeline, const std::string& source) {
  timeline.compute_to(max_ticks);
  if (!timeline.warning().empty()) warn(source + ": " + timeline.warning());
  const std::optional<Error>& refusal = timeline.refusal();
  return refusal ? Error{source + ": " + refusal->message} : Result<void>{};
}

Result<std::optional<Tick>> read_tick(const Arguments& arguments) {
  if (arguments.tick.empty()) return std::optional<Tick>{};
  const auto tick = parse_whole(arguments.tick, 0, max_ticks);
  if (!tick) return Error{"--tick: " + tick.error().message};
  return std::optional{static_cast<Tick>(*tick)};
}

Result<RunAt> run_at(const SceneFile& file, const Arguments& arguments) {
  const auto tick = read_tick(arguments);
  if (!tick) return tick.error();
  auto timeline =
      file.run ? timeline_of(file, arguments.scene) : Timeline(std::make_shared<const World>(file.scene));
  if (const auto played = timeline ? play_through(*timeline, arguments.scene) : timeline.error(); !played)
    return played.error();
  return at_tick(std::make_shared<Timeline>(*std::move(timeline)), *tick, true, arguments.scene);
}

Result<RunAt> read_run_at(const Arguments& arguments, bool at_end) {
  if (!is_recording(arguments.scene)) {
    auto opened = read_scene(arguments);
    if (!opened) return opened.error();
    if (!at_end && arguments.tick.empty()) opened->file.run.reset();
    return run_at(opened->file, arguments);
  }
  const auto tick = read_tick(arguments);
  if (!tick) return tick.error();
  const auto run = read_recording(
      arguments, [&](RunReader& so_far) { return *tick ? so_far.length() > **tick : !at_end; });
  if (!run) return run.error();
  return at_tick(*run, *tick, at_end, arguments.scene);
}

Result<EventMask> read_allowed(const Arguments& arguments) {
  EventMask allowed = 0;
  for (const std::string& file : {arguments.scene, arguments.over}) {
    const auto kinds = allowed_by_project(file);
    if (!kinds) return kinds.error();
    allowed |= *kinds;
  }
  for (const std::string& list : arguments.allowed) {
    const auto kinds = parse_fault_kinds(list);
    if (!kinds) return Error{"--allow: " + kinds.error().message};
    allowed |= *kinds;
  }
  return allowed;
}

std::vector<Keys> keys_after(Tick tick, const RunReader& run) {
  std::vector<Keys> keys;
  while (++tick <= run.length()) keys.push_back(run.keys(tick));
  return keys;
}

Tick tick_before_keys(const RunReader& run) {
  return run.first() - (run.keys(run.first()).any() && run.first() > 0 ? 1 : 0);
}

Result<std::vector<Keys>> read_keys(const Arguments& arguments) {
  if (is_recording(arguments.keys_from)) {
    const auto run = read_recording({.scene = arguments.keys_from}, {});
    if (!run) return Error{"--keys-from " + run.error().message};
    return keys_after(tick_before_keys(**run), **run);
  }
  if (!arguments.keys_from.empty()) {
    auto other = load_scene(arguments.keys_from);
    if (!other) return Error{"--keys-from " + other.error().message};
    if (!other->run)
      return Error{fmt::format("--keys-from {}: found a scene with no run, expected a saved run",
                               arguments.keys_from)};
    if (!other->run->log.edits.empty())
      warn(arguments.keys_from + ": only its keys are played, and not its edits");
    return std::move(other->run->log.keys);
  }
  auto keys = parse_key_script(arguments.keys.value_or(""));
  if (!keys) return Error{"--keys: " + keys.error().message};
  return keys;
}

Result<BodyPair> read_pair(const Arguments& arguments, const Scene& scene) {
  std::array<BodyIndex, 2> found{};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto body = find_named_body(scene, arguments.bodies.at(i));
    if (!body) return Error{fmt::format("{}: {}", arguments.scene, body.error().message)};
    if (scene.bodies[*body].shape == Shape{}) {
      return Error{fmt::format("{}: {} is a label, which has no shape", arguments.scene,
                               in_quotes(arguments.bodies[i]))};
    }
    found[i] = *body;
  }
  return BodyPair{found[0], found[1]};
}

Result<std::optional<PhaseKind>> read_phase(const Arguments& arguments) {
  const auto kind = find_phase_kind(arguments.phase);
  if (kind || arguments.phase.empty()) return kind;
  return Error{fmt::format("--phase: found {}, expected a phase's name, such as move, project or push",
                           in_quotes(arguments.phase))};
}

Result<Vec2> read_size(const Arguments& arguments, Vec2 fallback) {
  constexpr std::int32_t least = 200;
  constexpr std::int32_t most = 8192;
  if (arguments.size.empty()) return fallback;
  const auto size = parse_pair(arguments.size, least, most);
  return size ? size : Error{"--size: " + size.error().message};
}

}  // namespace shadowbox
