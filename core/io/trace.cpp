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

void add_pair(JsonList& object, const World& world, BodyIndex body, BodyIndex other) {
  object.add("body", json_string(world.body(body).name));
  if (other != no_body) object.add("other", json_string(world.body(other).name));
}

std::string phase_json(const Phase& phase, const TickRecord& record) {
  const World& world = record.world();
  JsonList object = JsonList::object(tight);
  object.add("phase", json_string(name_of(phase.kind)));
  add_pair(object, world, phase.body, phase.other);
  if (phase.report && phase.report->source.line > 0)
    object.add("file", json_string(phase.report->source.file))
        .add("line", std::to_string(phase.report->source.line));
  if (phase.kind == PhaseKind::project) object.add("projection", projection_json(phase.projection));
  JsonList moves = JsonList::array(tight);
  for (const Displacement& move : phase.moves) {
    JsonList item = JsonList::object(tight);
    item.add("name", json_string(world.body(move.body).name));
    moves.add(item.add("from", json_pair(move.from, tight)).add("to", json_pair(move.to, tight)).text());
  }
  return object.add("moves", moves.text()).add("text", json_string(phase_text(phase, record))).text();
}

/// One tick of a trace. A run that has no scene says all of each body that is there, since nothing else does.
class TracedTick {
 public:
  TracedTick(RunReader& run, Tick tick, TraceOptions options)
      : explains_(options.explain), has_scene_(run.abilities().can_be_edited), tick_(tick) {
    // A plain trace takes no second playing of the tick.
    if (explains_ || (options.format == TraceFormat::text && (run.events(tick) & milestones) != 0)) {
      record_ = run.record(tick);
    } else {
      record_ = {.keys = run.keys(tick), .log = {.events = run.faults_on(tick)}};
      record_.after = run.end_of(tick);
    }
    bodies_ = world().movers();
    if (!has_scene_) {
      std::erase_if(bodies_, [this](BodyIndex body) { return now().is_gone(body); });
      return;
    }
    for (const BodyIndex body : now().displaced()) {
      if (!world().moves(body) && now().bounds(body) != to_rect(world().bounds(body)))
        bodies_.push_back(body);
    }
  }

  void write_text(const TakeLine& write) const {
    std::string text = fmt::format("tick {:<4} {:<4}", tick_, key_word(record_.keys));
    for (const BodyIndex body : bodies_)
      text += fmt::format("  {} ({}, {})", world().body(body).name, now().position(body).x,
                          now().position(body).y);
    write(text + (now().won ? "  won" : "") + (now().lost ? "  lost" : ""));
    for (std::size_t i = 0; explains_ && i < record_.log.phases.size(); ++i) {
      const Phase& phase = record_.log.phases[i];
      write(fmt::format("    {:<14} {}", phase_title(phase), phase_text(phase, record_)));
    }
    for (const Event& event : record_.log.events) {
      if (is_fault(event.kind))
        write(fmt::format("    fault ({}): {}", name_of(event.kind), event_text(event, world().scene())));
      if (!explains_ && (mask_of(event.kind) & milestones) != 0)
        write("    " + event_text(event, world().scene()));
    }
  }

  void write_json(const TakeLine& write) const {
    JsonList bodies = JsonList::array(tight);
    for (const BodyIndex body : bodies_) bodies.add(body_json(body));
    JsonList line = JsonList::object(tight);
    line.add("tick", std::to_string(tick_)).add("keys", json_string(key_word(record_.keys)));
    line.add("won", json_flag(now().won)).add("bodies", bodies.text());
    if (now().lost) line.add("lost", "true");
    JsonList gone = JsonList::array(tight);
    for (const BodyIndex body : now().gone()) gone.add(json_string(world().body(body).name));
    if (!gone.empty()) line.add("gone", gone.text());
    if (!explains_) return write(line.text());
    JsonList phases = JsonList::array(tight);
    for (const Phase& phase : record_.log.phases) {
      phases.add(has_scene_ ? phase_json(phase, record_)
                            : fmt::format(R"({{"phase":{},"text":{}}})", json_string(phase_title(phase)),
                                          json_string(phase_text(phase, record_))));
    }
    JsonList faults = JsonList::array(tight);
    for (const Event& event : record_.log.events) {
      if (is_fault(event.kind)) faults.add(fault_json(event, world()));
    }
    write(line.add("phases", phases.text()).add("faults", faults.text()).text());
  }

  /// A row for each body, as a recording has.
  void write_body_rows(const TakeLine& write) const {
    for (const BodyIndex body : bodies_) {
      const Point at = now().position(body);
      write(fmt::format("{},{},{},{},{},{},{}", tick_, csv_text(world().body(body).name), at.x, at.y,
                        now().size(body).x, now().size(body).y,
                        record_.keys.any() ? key_word(record_.keys) : ""));
    }
  }

  void write_tick_row(bool with_lost, const TakeLine& write) const {
    std::string faults;
    for (const Event& event : record_.log.events) {
      if (is_fault(event.kind)) faults += fmt::format("{}{}", faults.empty() ? "" : " ", name_of(event.kind));
    }
    std::string row = fmt::format("{},{},{},{}", tick_, key_word(record_.keys), now().won ? 1 : 0, faults);
    for (const BodyIndex body : world().movers())
      row += fmt::format(",{},{}", now().position(body).x, now().position(body).y);
    write(with_lost ? row + (now().lost ? ",1" : ",0") : row);
  }

 private:
  const Snapshot& now() const { return *record_.after; }
  const World& world() const { return *now().world; }

  std::string body_json(BodyIndex body) const {
    JsonList object = JsonList::object(tight);
    object.add("name", json_string(world().body(body).name))
        .add("position", point_json(now().position(body)));
    if (now().is_reshaped(body)) object.add("size", point_json(now().size(body)));
    if (!has_scene_) return object.text();
    if (now().angle(body) != degrees_of(world().body(body).shape))
      object.add("angle", fmt::format("{}", now().angle(body)));
    const Pose pose = now().pose(body);
    if (body == world().player()) object.add("facing", json_string(name_of(pose.facing)));
    return object.add("frame", std::to_string(pose.frame)).text();
  }

  bool explains_;
  bool has_scene_;
  Tick tick_;
  TickRecord record_;
  /// The movers, and whatever else has been moved or resized.
  std::vector<BodyIndex> bodies_;
};

std::string csv_header(const World& world) {
  std::string header = "tick,keys,won,faults";
  for (const BodyIndex index : world.movers()) {
    const std::string& name = world.body(index).name;
    header += fmt::format(",{},{}", csv_text(name + " x"), csv_text(name + " y"));
  }
  return world.can_be_lost() ? header + ",lost" : header;
}

}  // namespace

void TraceWriter::write_until(Tick last) {
  const bool has_scene = run_.abilities().can_be_edited;
  if (next_ == 0) {
    next_ = std::max<Tick>(run_.first(), 1);
    const std::shared_ptr<const World> world = run_.end_of(run_.first())->world;
    with_lost_ = world->can_be_lost();
    if (options_.format == TraceFormat::csv)
      write_(has_scene ? csv_header(*world) : "tick,name,x,y,w,h,keys");
  }
  for (; next_ <= last; ++next_) {
    run_.compute_to(next_);
    if (next_ > run_.length()) return;
    const TracedTick tick(run_, next_, options_);
    if (options_.format == TraceFormat::text) {
      tick.write_text(write_);
    } else if (options_.format == TraceFormat::json) {
      tick.write_json(write_);
    } else if (has_scene) {
      tick.write_tick_row(with_lost_, write_);
    } else {
      tick.write_body_rows(write_);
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
