#include "core/io/trace.hpp"

#include <fmt/core.h>

#include "core/geometry/projection.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/key_script.hpp"
#include "core/io/unicode.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

constexpr Spacing tight = Spacing::tight;
/// What a plain trace tells besides faults.
constexpr EventMask milestones = mask_of(EventKind::loss) | mask_of(EventKind::pickup) |
                                 mask_of(EventKind::opening) | mask_of(EventKind::crush) |
                                 mask_of(EventKind::note);

/// So that it reads back exactly.
std::string point_json(Point point) { return fmt::format("[{},{}]", point.x, point.y); }

/// The movers, and whatever else a script has moved or resized.
std::vector<BodyIndex> traced_bodies(const World& world, const State& state) {
  std::vector<BodyIndex> bodies = world.movers();
  for (const auto& [body, figure] : state.figures) {
    if (!world.moves(body) && figure.bounds() != world.ruleset().first_figure(body).bounds())
      bodies.push_back(body);
  }
  return bodies;
}

std::string bodies_json(const TickRecord& record) {
  const World& world = *record.before.world;
  JsonList bodies = JsonList::array(tight);
  for (const BodyIndex index : traced_bodies(world, record.after)) {
    JsonList body = JsonList::object(tight);
    body.add("name", json_string(world.body(index).name))
        .add("position", point_json(position_of(world, index, record.after)));
    if (const Figure* figure = record.after.figure_of(index);
        figure != nullptr && figure->size != world.ruleset().first_figure(index).size)
      body.add("size", point_json(figure->size));
    if (index == world.player()) body.add("facing", json_string(name_of(record.after.facing)));
    bodies.add(body.add("frame",
                        std::to_string(world.moves(index) ? record.after.movers[world.slot(index)].frame : 0))
                   .text());
  }
  return bodies.text();
}

void add_pair(JsonList& object, const World& world, BodyIndex body, BodyIndex other) {
  object.add("body", json_string(world.body(body).name));
  if (other != no_body) object.add("other", json_string(world.body(other).name));
}

std::string phase_json(const Phase& phase, const TickRecord& record) {
  const World& world = *record.before.world;
  JsonList object = JsonList::object(tight);
  object.add("phase", json_string(name_of(phase.kind)));
  add_pair(object, world, phase.body, phase.other);
  if (phase.told && phase.told->source.line > 0)
    object.add("file", json_string(phase.told->source.file))
        .add("line", std::to_string(phase.told->source.line));
  if (phase.kind == PhaseKind::project) object.add("projection", projection_json(phase.projection));
  JsonList moves = JsonList::array(tight);
  for (const Displacement& move : phase.moves) {
    JsonList item = JsonList::object(tight);
    item.add("name", json_string(world.body(move.body).name));
    moves.add(item.add("from", json_pair(move.from, tight)).add("to", json_pair(move.to, tight)).text());
  }
  return object.add("moves", moves.text()).add("text", json_string(phase_text(phase, record))).text();
}

std::string json_line(const TickRecord& record, bool won, bool explain) {
  JsonList line = JsonList::object(tight);
  line.add("tick", std::to_string(record.tick())).add("keys", json_string(key_word(record.keys)));
  line.add("won", json_flag(won)).add("bodies", bodies_json(record));
  if (record.after.lost) line.add("lost", "true");
  JsonList gone = JsonList::array(tight);
  for (const BodyIndex body : gone_bodies(*record.before.world, record.after))
    gone.add(json_string(record.before.world->body(body).name));
  if (!gone.empty()) line.add("gone", gone.text());
  if (!explain) return line.text();
  JsonList phases = JsonList::array(tight);
  for (const Phase& phase : record.log.phases) phases.add(phase_json(phase, record));
  JsonList faults = JsonList::array(tight);
  for (const Event& event : record.log.events) {
    if (!is_fault(event.kind)) continue;
    faults.add(fault_json(event, *record.before.world));
  }
  return line.add("phases", phases.text()).add("faults", faults.text()).text();
}

void write_text(const TickRecord& record, bool won, bool explain, const TakeLine& write) {
  const World& world = *record.before.world;
  std::string text = fmt::format("tick {:<4} {:<4}", record.tick(), key_word(record.keys));
  for (const BodyIndex index : traced_bodies(world, record.after)) {
    const Point at = position_of(world, index, record.after);
    text += fmt::format("  {} ({}, {})", world.body(index).name, at.x, at.y);
  }
  write(text + (won ? "  won" : "") + (record.after.lost ? "  lost" : ""));
  for (std::size_t i = 0; explain && i < record.log.phases.size(); ++i) {
    const Phase& phase = record.log.phases[i];
    write(fmt::format("    {:<14} {}", phase_title(phase), phase_text(phase, record)));
  }
  for (const Event& event : record.log.events) {
    if (is_fault(event.kind))
      write(fmt::format("    fault ({}): {}", name_of(event.kind), event_text(event, world.scene())));
    if (!explain && (mask_of(event.kind) & milestones) != 0) write("    " + event_text(event, world.scene()));
  }
}

std::string csv_header(const World& world) {
  std::string header = "tick,keys,won,faults";
  for (const BodyIndex index : world.movers()) {
    const std::string& name = world.body(index).name;
    header += fmt::format(",{},{}", csv_text(name + " x"), csv_text(name + " y"));
  }
  return world.can_be_lost() ? header + ",lost" : header;
}

std::string csv_row(const TickRecord& record, bool won, bool with_lost) {
  std::string faults;
  for (const Event& event : record.log.events) {
    if (is_fault(event.kind)) faults += fmt::format("{}{}", faults.empty() ? "" : " ", name_of(event.kind));
  }
  std::string row = fmt::format("{},{},{},{}", record.tick(), key_word(record.keys), won ? 1 : 0, faults);
  for (const BodyIndex index : record.before.world->movers()) {
    const Point at = position_of(*record.before.world, index, record.after);
    row += fmt::format(",{},{}", at.x, at.y);
  }
  return with_lost ? row + (record.after.lost ? ",1" : ",0") : row;
}

/// As much of a tick's record as a plain trace prints, which takes no second playing of the tick.
TickRecord outline_of(Timeline& timeline, Tick tick) {
  TickLog log{.events = timeline.faults_on(tick)};
  const Moment& after = timeline.seek(tick);
  return {{tick - 1, after.world}, timeline.log().keys[tick - 1], after.state, std::move(log)};
}

}  // namespace

void write_trace(Timeline& timeline, TraceOptions options, const TakeLine& write) {
  if (options.format == TraceFormat::csv) write(csv_header(*timeline.start()));
  for (Tick tick = 1; tick <= timeline.length(); ++tick) {
    timeline.compute_to(tick);
    if (tick > timeline.length()) return;
    const bool eventful = options.format == TraceFormat::text && (timeline.events(tick) & milestones) != 0;
    const TickRecord record =
        options.explain || eventful ? timeline.record(tick) : outline_of(timeline, tick);
    const bool won = timeline.won(tick);
    switch (options.format) {
      case TraceFormat::text: write_text(record, won, options.explain, write); break;
      case TraceFormat::json: write(json_line(record, won, options.explain)); break;
      case TraceFormat::csv: write(csv_row(record, won, timeline.start()->can_be_lost())); break;
    }
  }
}

std::string fault_json(const Event& event, const World& world) {
  JsonList fault = JsonList::object(tight);
  add_pair(fault.add("kind", json_string(name_of(event.kind))), world, event.body, event.other);
  if (event.kind == EventKind::script) fault.add("text", json_string(event_text(event, world.scene())));
  return fault.text();
}

std::string csv_text(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char letter : printable(text)) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string projection_json(const Projection& projection) {
  const auto ends = [](Interval shadow, Rounding rounding) {
    if (rounding == Rounding{}) return fmt::format("[{},{}]", shadow.min, shadow.max);
    return fmt::format("[{},{}]", ends_of(shadow, rounding).min, ends_of(shadow, rounding).max);
  };
  return fmt::format(R"({{"axis":[{},{}],"a":{},"b":{},"overlap":{}}})", projection.axis.x, projection.axis.y,
                     ends(projection.a, projection.a_rounding), ends(projection.b, projection.b_rounding),
                     projection.overlaps());
}

}  // namespace shadowbox
