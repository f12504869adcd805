#include <fmt/format.h>
#include <thread>

#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "app/platform/signals.hpp"
#include "core/formats/recordings/recorded_cast.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/key_script.hpp"
#include "core/io/trace.hpp"
#include "core/io/unicode.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

namespace {

/// Keeps the first fault of each kind.
class FirstFaults final : public Tracker::Listener {
 public:
  void take_event(const TickEvent& found) override {
    wanted &= ~mask_of(found.event.kind);
    faults.emplace_back(found, found.event.text != nullptr ? *found.event.text : "");
    faults.back().first.event.text = nullptr;
  }
  void take_row(const Row& /*row*/, BodyIndex body, bool /*changed*/) override {
    if (body != no_body && samples.size() < 256 && tracker->bodies()[body].sort == TrackedBody::Sort::solid)
      samples.push_back(tracker->bodies()[body].given);
  }
  void end_tick(std::int64_t tick, Keys /*keys*/) override { last_tick = tick; }

  const Tracker* tracker = nullptr;
  std::vector<std::pair<TickEvent, std::string>> faults;
  std::vector<Figure> samples;
  std::int64_t last_tick = 0;
};

void offer_layout(const Arguments& arguments, const RecordingOptions& options,
                  std::span<const Figure> samples) {
  if (const auto better = better_layout(options, samples))
    note(fmt::format("{}: the bodies do not seem to sit in {}. They would with {}", arguments.scene,
                     arguments.over, flags_of(*better)));
}

/// The recorded bodies that are there and are no walls.
std::vector<BodyIndex> movers_of(const RecordedRun& run, const Moment& moment) {
  std::vector<BodyIndex> movers;
  const std::deque<TrackedBody>& bodies = run.source().tracker().bodies();
  for (BodyIndex body = 0; body < moment.world->scene().bodies.size(); ++body) {
    if (bodies[body].sort == TrackedBody::Sort::solid && !moment.is_gone(body)) movers.push_back(body);
  }
  return movers;
}

void print_recorded_tick(RecordedRun& run, Tick tick, const Arguments& arguments) {
  const Moment moment = run.at(tick);
  const Scene& scene = moment.world->scene();
  const std::string keys = key_word(run.keys(tick));
  JsonList bodies = JsonList::array(Spacing::tight);
  std::string text = fmt::format("tick {:<4} {:<4}", tick, keys);
  for (const BodyIndex body : movers_of(run, moment)) {
    const Figure& figure = moment.world->figure(body, moment.state);
    const std::string& name = scene.bodies[body].name;
    const auto [x, y] = figure.position;
    if (arguments.csv)
      print_line(fmt::format("{},{},{},{},{},{},{}", tick, csv_text(name), x, y, figure.size.x, figure.size.y,
                             keys == "-" ? "" : keys));
    if (arguments.json)
      bodies.add(fmt::format(R"({{"name":{},"position":[{},{}],"size":[{},{}]}})", json_string(name), x, y,
                             figure.size.x, figure.size.y));
    if (!arguments.json && !arguments.csv) text += fmt::format("  {} ({}, {})", name, x, y);
  }
  if (arguments.csv) return;
  if (!arguments.json) print_line(text);
  JsonList line = JsonList::object(Spacing::tight);
  line.add("tick", std::to_string(tick))
      .add("keys", json_string(keys))
      .add("won", "false")
      .add("bodies", bodies.text());
  JsonList gone = JsonList::array(Spacing::tight);
  for (const BodyIndex body : gone_bodies(*moment.world, moment.state))
    gone.add(json_string(scene.bodies[body].name));
  if (!gone.empty()) line.add("gone", gone.text());
  JsonList phases = JsonList::array(Spacing::tight);
  for (const Phase& phase : arguments.explain ? run.record(tick).log.phases : std::vector<Phase>{}) {
    if (!arguments.json) print_line(fmt::format("    {:<14} {}", phase.told->title, phase.told->text));
    phases.add(fmt::format(R"({{"phase":{},"text":{}}})", json_string(phase.told->title),
                           json_string(phase.told->text)));
  }
  JsonList faults = JsonList::array(Spacing::tight);
  for (const Event& event : run.faults_on(tick)) {
    if (!arguments.json)
      print_line(fmt::format("    fault ({}): {}", name_of(event.kind), event_text(event, scene)));
    faults.add(fault_json(event, *moment.world));
  }
  if (arguments.explain) line.add("phases", phases.text()).add("faults", faults.text());
  if (arguments.json) print_line(line.text());
}

/// What differs between the bodies of one name in two moments, a line each.
class Comparer {
 public:
  /// Between two recordings, a body that only one has is a difference too.
  Comparer(const World& a, const World& b, bool wants_all, double tolerance) : tolerance_(tolerance) {
    std::unordered_map<std::string_view, BodyIndex> others;
    for (BodyIndex body = 0; body < b.scene().bodies.size(); ++body) others[b.body(body).name] = body;
    for (BodyIndex body = 0; body < a.scene().bodies.size(); ++body) {
      const auto other = others.extract(a.body(body).name);
      if (other || wants_all) pairs_.emplace_back(body, other ? other.mapped() : no_body);
      shares_a_name = shares_a_name || !other.empty();
    }
    for (const auto& [name, body] : others) {
      if (wants_all) pairs_.emplace_back(no_body, body);
    }
    std::ranges::sort(pairs_);
  }

  std::vector<std::string> differences(const Moment& a, const Moment& b) const {
    std::vector<std::string> found;
    for (const auto& [first, second] : pairs_) {
      const bool in_first = first != no_body && !a.is_gone(first);
      const bool in_second = second != no_body && !b.is_gone(second);
      if (!in_first && !in_second) continue;
      const std::string& name = in_first ? a.world->body(first).name : b.world->body(second).name;
      if (in_first != in_second) {
        found.push_back(fmt::format("  {} is there only in the {}", name, in_first ? "first" : "second"));
        continue;
      }
      const Rect one = a.bounds(first);
      const Rect other = b.bounds(second);
      const auto differs = [&](Point p, Point q) {
        return std::max(std::abs(p.x - q.x), std::abs(p.y - q.y)) > tolerance_;
      };
      const auto text = [](Point point) {
        return fmt::format("({}, {})", real_text(point.x), real_text(point.y));
      };
      if (differs(one.min, other.min))
        found.push_back(fmt::format("  {} is at {} instead of {}", name, text(other.min), text(one.min)));
      if (differs(one.size(), other.size()))
        found.push_back(
            fmt::format("  {} has the size {} instead of {}", name, text(other.size()), text(one.size())));
    }
    return found;
  }

  bool shares_a_name = false;

 private:
  std::vector<BodyPair> pairs_;
  double tolerance_;
};

Result<std::shared_ptr<RecordedRun>> read_whole(const std::string& source, const Arguments& arguments,
                                                const RecordingOptions& options) {
  auto run = std::make_shared<RecordedRun>(source, options);
  Arguments own = arguments;
  own.scene = source;
  if (const auto read = read_through(run->source(), own); !read) return read.error();
  return run;
}

}  // namespace

Result<RecordingOptions> read_recording_options(const Arguments& arguments) {
  if (!arguments.settings.empty() || arguments.keys || !arguments.keys_from.empty() ||
      !arguments.required.empty() || arguments.verify)
    return Error{arguments.scene +
                 ": a recording is only what happened, so it takes no --set, --keys, --require or --verify. "
                 "`convert` makes a scene of it"};
  RecordingOptions options{{.y_up = arguments.y_up}};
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
  return !StopRequests::any();
}

Result<RecordedMoment> read_recorded_moment(const Arguments& arguments, bool at_end) {
  const auto options = read_recording_options(arguments);
  if (!options) return options.error();
  const auto tick = read_tick(arguments);
  if (!tick) return tick.error();
  auto run = std::make_shared<RecordedRun>(arguments.scene, *options);
  const auto is_past = [&] { return run->has_begun() && (*tick ? run->length() > **tick : !at_end); };
  if (const auto read = read_through(run->source(), arguments, is_past); !read) return read.error();
  if (!run->has_begun()) return Error{arguments.scene + ": stopped before its first tick"};
  if (*tick && (**tick < run->first() || **tick > run->length()))
    return Error{fmt::format("--tick: found {}, but {} {} at tick {}", **tick, arguments.scene,
                             **tick < run->first() ? "starts" : "ends",
                             **tick < run->first() ? run->first() : run->length())};
  offer_layout(arguments, *options, run->samples());
  return RecordedMoment{run, run->at(tick->value_or(at_end ? run->length() : run->first()))};
}

Result<Status> check_recording(const Arguments& arguments) {
  const auto options = read_recording_options(arguments);
  if (!options) return options.error();
  FirstFaults found;
  RecordingSource source(arguments.scene, *options, found);
  const std::deque<TrackedBody>& bodies = (found.tracker = &source.tracker())->bodies();
  const auto print_fault = [&](const std::pair<TickEvent, std::string>& fault) {
    const auto& [tick, event] = fault.first;
    print_line(
        fmt::format("Tick {}, {}: {}", tick, name_of(event.kind),
                    fault.second.empty() ? bodies[event.body].name + " has left the field" : fault.second));
  };
  std::size_t printed = 0;
  const auto complete = read_through(source, arguments, [&] {
    while ((arguments.follow || source.is_pipe()) && !arguments.json && printed < found.faults.size())
      print_fault(found.faults[printed++]);
    return false;
  });
  if (!complete) return complete.error();
  offer_layout(arguments, *options, found.samples);
  std::stable_sort(found.faults.begin() + static_cast<std::ptrdiff_t>(printed), found.faults.end(),
                   [](const auto& a, const auto& b) { return a.first.tick < b.first.tick; });
  JsonList faults = JsonList::array(Spacing::tight);
  for (const auto& fault : std::span(found.faults).subspan(printed)) {
    const Event& event = fault.first.event;
    JsonList object = JsonList::object(Spacing::tight);
    object.add("kind", json_string(name_of(event.kind)))
        .add("tick", std::to_string(fault.first.tick))
        .add("body", json_string(as_utf8(bodies[event.body].name)));
    if (event.other != no_body) object.add("other", json_string(as_utf8(bodies[event.other].name)));
    faults.add(object.text());
    if (!arguments.json) print_fault(fault);
  }
  if (arguments.json)
    print_line(fmt::format(R"({{"complete":{},"ticks":{},"faults":{}}})", *complete, found.last_tick,
                           faults.text()));
  if (!arguments.json && found.faults.empty())
    print_line(fmt::format("No fault up to tick {}{}. That is of this one run, and no proof.",
                           grouped(static_cast<std::size_t>(found.last_tick)),
                           *complete ? ", where it ends" : ""));
  return !found.faults.empty() ? Status::no : (*complete ? Status::fine : Status::limit);
}

Result<Status> run_recording(const Arguments& arguments) {
  if (!arguments.output.empty())
    return Error{arguments.scene + ": a recording cannot be saved as a run, since its rules are not ours"};
  const auto options = read_recording_options(arguments);
  if (!options) return options.error();
  RecordedRun run(arguments.scene, *options);
  Tick next = 1;
  // A tick's faults are all known only once the next has ended.
  const auto print_until = [&](Tick end) {
    if (next == 1 && run.has_begun() && end > 1 && arguments.csv) print_line("tick,name,x,y,w,h,keys");
    for (next = std::max(next, end > 1 ? run.first() : 0); run.has_begun() && next < end; ++next)
      print_recorded_tick(run, next, arguments);
    return false;
  };
  const auto read = read_through(run.source(), arguments, [&] {
    return (arguments.follow || run.source().is_pipe()) && print_until(run.length());
  });
  if (!read) return read.error();
  print_until(run.length() + 1);
  return Status::fine;
}

Result<Status> compare_recording(const Arguments& arguments) {
  std::vector<std::string> sources =
      arguments.more_scenes.empty() ? arguments.against : arguments.more_scenes;
  sources.insert(sources.begin(), arguments.scene);
  if (sources.size() != 2)
    return Error{
        "a recording is compared with one other file, as in `compare a.csv b.csv` or `compare a.csv "
        "scene.json`"};
  const bool are_both = is_recording(sources[0]) && is_recording(sources[1]);
  Arguments own = arguments;
  if (!are_both) own.settings.clear();
  const auto options = read_recording_options(own);
  if (!options) return options.error();
  std::array<std::shared_ptr<RunReader>, 2> runs;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!is_recording(sources[i])) continue;
    const auto run = read_whole(sources[i], arguments, *options);
    if (!run) return run.error();
    runs[i] = *run;
  }
  // A scene starts where the recording does.
  std::array<Tick, 2> starts{};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs[i]) continue;
    auto opened = read_scene({.scene = sources[i],
                              .settings = arguments.settings,
                              .level = arguments.level,
                              .roles = arguments.roles,
                              .guess = arguments.guess});
    if (!opened) return opened.error();
    const RunReader& recorded = *runs[1 - i];
    opened->file.run.emplace();
    starts[i] = recorded.first() - (recorded.keys(recorded.first()).any() && recorded.first() > 0 ? 1 : 0);
    for (Tick tick = starts[i] + 1; tick <= recorded.length(); ++tick)
      opened->file.run->log.keys.push_back(recorded.keys(tick));
    auto timeline = timeline_of(opened->file, sources[i]);
    if (const auto played = timeline ? play_through(*timeline, sources[i]) : timeline.error(); !played)
      return played.error();
    runs[i] = std::make_shared<Timeline>(*std::move(timeline));
  }
  const Tick first = std::max(runs[0]->first() + starts[0], runs[1]->first() + starts[1]);
  const Tick last = std::min(runs[0]->length() + starts[0], runs[1]->length() + starts[1]);
  if (first > last) return Error{fmt::format("{} and {} have no tick in common", sources[0], sources[1])};
  const auto at = [&](std::size_t which, Tick tick) { return runs[which]->at(tick - starts[which]); };
  const Comparer comparer(*at(0, first).world, *at(1, first).world, are_both,
                          arguments.tolerance.empty() ? 0 : options->tolerance);
  if (!comparer.shares_a_name)
    return Error{fmt::format("{} and {} have no body of the same name", sources[0], sources[1])};
  for (Tick tick = first; tick <= last; ++tick) {
    const auto stands_still = [&](std::size_t which) {
      return runs[which]->digest(tick - starts[which]) == runs[which]->digest(tick - 1 - starts[which]);
    };
    const std::vector<std::string> lines = tick > first && stands_still(0) && stands_still(1)
                                               ? std::vector<std::string>{}
                                               : comparer.differences(at(0, tick), at(1, tick));
    if (lines.empty()) continue;
    print_line(arguments.json ? fmt::format("{{\"first_difference\":{}}}", tick)
                              : fmt::format("The runs part at tick {}:", tick));
    for (const std::string& line : arguments.json ? std::vector<std::string>{} : lines) print_line(line);
    return Status::no;
  }
  print_line(arguments.json
                 ? R"({"first_difference":null})"
                 : fmt::format("Every position is the same from tick {} to {}, which is all that both have.",
                               first, last));
  return Status::fine;
}

}  // namespace shadowbox
