#include "app/commands/recordings.hpp"

#include <fmt/format.h>
#include <thread>

#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "app/platform/signals.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/unicode.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "core/search/verdicts.hpp"
#include "core/sources/recording/fault_words.hpp"

namespace shadowbox {

namespace {

/// Keeps the first fault of each kind, and may print each as it is found.
class FirstFaults final : public Tracker::Listener {
 public:
  explicit FirstFaults(bool prints) : prints_(prints) {}

  void take_event(const TickEvent& found) override {
    wanted &= ~mask_of(found.event.kind);
    faults.insert(std::ranges::upper_bound(faults, found.tick, {}, &TickEvent::tick), found)->event.text =
        nullptr;
    if (!prints_) return;
    print_line(fmt::format("Tick {}, {}: {}", found.tick, name_of(found.event.kind), *found.event.text));
    std::fflush(stdout);
  }
  void end_tick(std::int64_t tick, Keys /*keys*/) override { last_tick = tick; }

  std::vector<TickEvent> faults;
  std::int64_t last_tick = 0;

 private:
  bool prints_;
};

std::string check_json(const FirstFaults& found, const Tracker& tracker, bool complete) {
  JsonList faults = JsonList::array(Spacing::tight);
  for (const auto& [tick, event] : found.faults) {
    JsonList object = JsonList::object(Spacing::tight);
    object.add("kind", json_string(name_of(event.kind)))
        .add("tick", std::to_string(tick))
        .add("body", json_string(as_utf8(tracker.bodies()[event.body].name)));
    if (event.other != no_body) object.add("other", json_string(as_utf8(tracker.bodies()[event.other].name)));
    faults.add(object.text());
  }
  JsonList answer = JsonList::object(Spacing::tight);
  answer.add("complete", json_flag(complete))
      .add("ticks", std::to_string(found.last_tick))
      .add("faults", faults.text());
  const Losses& losses = tracker.losses();
  if (losses.count > 0) answer.add("losses", std::to_string(losses.count));
  if (losses.unjudged_ticks > 0) answer.add("unjudged", std::to_string(losses.unjudged_ticks));
  return answer.text();
}

}  // namespace

Result<RecordingOptions> read_recording_options(const Arguments& arguments) {
  if ((!arguments.settings.empty() && arguments.over.empty()) || arguments.keys ||
      !arguments.keys_from.empty() || !arguments.required.empty() || arguments.verify)
    return Error{arguments.scene +
                 ": a recording cannot be played again, so it takes no --keys, --require or --verify, and "
                 "--set only for "
                 "the scene of --over. `convert` makes a scene of it"};
  const auto allowed = read_allowed(arguments);
  if (!allowed) return allowed.error();
  RecordingOptions options{.layout = {.y_up = arguments.y_up}, .allowed = *allowed};
  if (const std::string word = lower_case(arguments.anchor); !word.empty()) {
    const auto anchor =
        parse_word(word == "centre" ? "center" : (word == "top-left" ? "corner" : word), anchor_names);
    if (!anchor) return Error{"--anchor: " + anchor.error().message};
    options.layout.anchor = static_cast<Layout::Anchor>(*anchor);
  }
  for (const auto& [flag, text, value, least] :
       {std::tuple{"--scale", &arguments.scale, &options.layout.scale, 1e-6},
        {"--tolerance", &arguments.tolerance, &options.tolerance, 0.0}}) {
    const auto number = text->empty() ? *value : parse_real(*text);
    if (!(number >= least && number <= 1e6))
      return Error{fmt::format("{}: found {}, expected a number from {} to 1000000", flag, in_quotes(*text),
                               real_text(least))};
    *value = *number;
  }
  if (arguments.over.empty()) return options;
  auto over = read_scene({.scene = arguments.over,
                          .settings = arguments.settings,
                          .level = arguments.level,
                          .roles = arguments.roles,
                          .output = arguments.output,
                          .overwrite = arguments.overwrite,
                          .guess = arguments.guess},
                         false);
  if (!over) return Error{"--over " + over.error().message};
  options.over = std::make_shared<const Scene>(std::move(over->file.scene));
  return options;
}

Result<bool> read_through(RecordingSource& source, const Arguments& arguments,
                          const std::function<bool()>& is_enough) {
  const StopRequests stops(false);
  auto outcome = RecordingSource::Outcome::more;
  while (outcome != RecordingSource::Outcome::ended && !StopRequests::any() && !(is_enough && is_enough())) {
    if (outcome == RecordingSource::Outcome::waiting) {
      std::fflush(stdout);
      std::this_thread::sleep_for(std::chrono::milliseconds(source.is_pipe() ? 1 : 50));
    }
    const auto read = source.read_piece(false, arguments.follow);
    if (!read) return read.error();
    outcome = *read;
  }
  for (const std::string& line : source.notes()) note(fmt::format("{}: {}", arguments.scene, line));
  if (const auto better = source.tracker().better_layout())
    note(fmt::format("{}: the bodies do not seem to line up with {}. They would with {}", arguments.scene,
                     arguments.over, flags_of(*better)));
  return !StopRequests::any();
}

Result<std::shared_ptr<RecordedRun>> read_recording(const Arguments& arguments,
                                                    const std::function<bool(RunReader&)>& is_enough) {
  const auto options = read_recording_options(arguments);
  if (!options) return options.error();
  auto run = std::make_shared<RecordedRun>(arguments.scene, *options);
  const auto read = read_through(run->source(), arguments,
                                 [&] { return is_enough && run->has_begun() && is_enough(*run); });
  if (!read) return read.error();
  if (!run->has_begun()) return Error{arguments.scene + ": stopped before its first tick"};
  return run;
}

Result<Status> check_recording(const Arguments& arguments) {
  const auto options = read_recording_options(arguments);
  if (!options) return options.error();
  FirstFaults found(!arguments.json);
  RecordingSource source(arguments.scene, *options, found);
  const auto complete = read_through(source, arguments);
  if (!complete) return complete.error();
  const Tracker& tracker = source.tracker();
  if (*complete && tracker.player() == no_body)
    return Error{arguments.scene +
                 ": found only walls and bodies that are not solid, expected one that can collide"};
  if (arguments.json) {
    print_line(check_json(found, tracker, *complete));
  } else {
    const Losses& losses = tracker.losses();
    const std::int64_t last = losses.since.value_or(found.last_tick);
    if (found.faults.empty() && tracker.player() != no_body)
      print_line(fmt::format("No fault{} up to tick {}{}. That covers only this run, and is no proof.",
                             besides_text(options->allowed), grouped(static_cast<std::size_t>(last)),
                             *complete && last == found.last_tick ? ", where it ends" : ""));
    for (const std::string& line : unjudged_lines(tracker)) print_line(line);
    for (const TickEvent& fault : found.faults) {
      if (const std::string_view advice = advice_for(fault.event.kind); !advice.empty())
        note(std::string(advice));
    }
  }
  return !found.faults.empty() ? Status::no : (*complete ? Status::fine : Status::limit);
}

}  // namespace shadowbox
