#include <fmt/format.h>
#include <stdexcept>

#include "core/io/unicode.hpp"
#include "core/run/pair_words.hpp"
#include "core/scene/words.hpp"
#include "core/sources/recording/recorded_cast.hpp"
#include "core/sources/recording/recorded_run.hpp"

namespace shadowbox {

namespace {

constexpr std::size_t most_events = 1'000'000;

/// Those of one tick, in a list that is in order.
auto events_on(const auto& events, Tick tick) {
  const auto before = [&](Tick end) {
    return std::ranges::lower_bound(events, static_cast<std::int64_t>(end), {}, &TickEvent::tick);
  };
  std::vector<Event> found;
  std::transform(before(tick), before(tick + 1), std::back_inserter(found),
                 [](const TickEvent& each) { return each.event; });
  return found;
}

/// It must not outlive its run.
class RecordedSnapshot final : public FigureSnapshot {
 public:
  RecordedSnapshot(const RecordedRun& run, std::shared_ptr<const World> its_world,
                   std::shared_ptr<const std::vector<Figure>> first, const Rect& extent)
      : FigureSnapshot(std::move(its_world), std::move(first)), run_(&run), extent_(extent) {}

  std::shared_ptr<Snapshot> copy() const override { return std::make_shared<RecordedSnapshot>(*this); }
  bool is_reshaped(BodyIndex body) const override { return !run_->source().tracker().bodies()[body].source; }
  std::vector<BodyNumber> numbers(BodyIndex body) const override { return run_->numbers(tick, body); }
  Rect extent() const override { return extent_; }

 private:
  const RecordedRun* run_;
  Rect extent_;
};

}  // namespace

Abilities RecordedRun::abilities() const {
  constexpr EventMask reported = (fault_mask & ~mask_of(EventKind::script)) |
                                 mask_of(EventKind::contact_begins) | mask_of(EventKind::win) |
                                 mask_of(EventKind::loss);
  return {.keys = keys_in(63), .events = reported};
}

RecordedRun::RecordedRun(std::string name, RecordingOptions options)
    : source_(std::move(name), std::move(options), *this) {
  wanted = abilities().events;
}

std::size_t RecordedRun::memory() const {
  const auto bytes = [](const auto& list) { return list.size() * sizeof(list[0]) * 17 / 16; };
  return bytes(summaries_) + bytes(changes_) + bytes(forms_) + bytes(remarks_) + bytes(faults_) +
         bytes(other_events_) + other_bytes_ +
         source_.tracker().bodies().size() * (sizeof(TrackedBody) + sizeof(Body) + 2 * sizeof(Figure));
}

const std::string* RecordedRun::kept(std::string_view text) {
  if (text.empty()) return nullptr;
  if (const auto found = texts_.find(text); found != texts_.end()) return &*found;
  other_bytes_ += text.size() + 80;
  return &*texts_.insert(as_utf8(text)).first;
}

void RecordedRun::take_row(const Row& row, BodyIndex body, bool changed) {
  if (row.number(Column::tick) > max_ticks)
    throw std::length_error(
        fmt::format("tick {} is over the limit of 10,000,000, past which only check can read it",
                    row.number(Column::tick)));
  const auto tick = static_cast<std::uint32_t>(row.number(Column::tick));
  const Remark* last = remarks_.empty() || remarks_.back().tick != tick ? nullptr : &remarks_.back();
  const std::string_view phase = row.text(Column::phase);
  if (row.has(Column::note) ||
      phase != (last != nullptr && last->phase != nullptr ? *last->phase : std::string_view{}))
    remarks_.push_back(
        {tick, static_cast<std::uint32_t>(changes_.size()), kept(phase), kept(row.text(Column::note))});
  if (row.has(Column::note)) events_ |= mask_of(EventKind::note);
  if (body == no_body) return;

  for (const auto& [column, value] : row.others) {
    series_.resize(std::max<std::size_t>(series_.size(), body + 1));
    if (column >= series_[body].size()) other_bytes_ += (column + 1 - series_[body].size()) * sizeof(Series);
    series_[body].resize(std::max<std::size_t>(series_[body].size(), column + 1));
    Series& series = series_[body][column];
    if (!std::isfinite(value) || (!series.values.empty() && series.values.back() == value)) continue;
    series.ticks.push_back(tick);
    series.values.push_back(value);
    other_bytes_ += 16;
  }
  const TrackedBody& tracked = source_.tracker().bodies()[body];
  if (!changed || tracked.is_not_a_number) return;
  if (!tracked.now.gone) {
    std::optional<Rect>& extent = extents_[tracked.solidity == Solidity::wall || !has_begun() ? 0 : 1];
    extent = united(extent.value_or(tracked.now.bounds()), tracked.now.bounds());
    has_walls_ = has_walls_ || tracked.solidity == Solidity::wall;
  }
  if (!has_begun()) return;
  last_forms_.resize(std::max<std::size_t>(last_forms_.size(), body + 1));
  std::uint32_t& form = last_forms_[body];
  if (forms_.empty() || !forms_[form].has_shape_of(tracked.now) || forms_[form].gone != tracked.now.gone) {
    form = static_cast<std::uint32_t>(forms_.size());
    forms_.push_back(tracked.now);
  }
  changes_.push_back({body, form, tracked.now.position});
}

void RecordedRun::take_event(const TickEvent& found) {
  constexpr std::size_t most_texts = 2000;
  const auto tick = static_cast<Tick>(found.tick);
  (has_begun() && tick <= length() ? summaries_[tick - first_].events : events_) |= mask_of(found.event.kind);
  if (!is_fault(found.event.kind)) {
    Event& event = other_events_.emplace_back(found).event;
    if (event.text != nullptr) event.text = kept(*event.text);
    if (other_events_.size() == most_events) wanted &= ~mask_of(EventKind::contact_begins);
    return;
  }
  // Past the limit, one a tick keeps the timeline true.
  const auto place = std::ranges::upper_bound(faults_, found.tick, {}, &TickEvent::tick);
  if (faults_.size() >= most_events && (place - 1)->tick == found.tick) return;
  Event& event = faults_.insert(place, found)->event;
  if (event.text != nullptr) event.text = kept(*event.text);
  wants_text = faults_.size() < most_texts;
}

void RecordedRun::end_tick(std::int64_t tick, Keys keys) {
  if (!has_begun()) {
    first_ = static_cast<Tick>(tick);
    for (const TrackedBody& body : source_.tracker().bodies()) first_figures_.push_back(body.now);
  }
  const Summary last = summaries_.empty() ? Summary{} : summaries_.back();
  summaries_.resize(static_cast<Tick>(tick) - first_,
                    {.changes = last.changes, .won = last.won, .lost = last.lost, .digest = last.digest});
  summaries_.push_back({static_cast<std::uint32_t>(changes_.size()), std::exchange(events_, 0), keys,
                        source_.tracker().is_won(), source_.tracker().is_lost(), source_.tracker().digest()});
  if (changes_.size() - checkpoints_.back().changes > 4096 + 4 * head_.bodies.size()) {
    advance(head_, summaries_.back().changes);
    Checkpoint& checkpoint = checkpoints_.emplace_back(Checkpoint{head_.changes});
    for (const BodyIndex body : head_.bodies) checkpoint.latest.push_back(head_.latest[body] - 1);
    other_bytes_ += head_.bodies.size() * 8;
  }
  if (memory() > most_memory)
    throw std::length_error(
        fmt::format("at tick {} it is over the limit of {} GB in memory, past which only check can read it",
                    tick, most_memory / 1'000'000'000));
}

Figure RecordedRun::figure_of(const Change& change) const {
  Figure figure = forms_[change.form];
  figure.position = change.position;
  return figure;
}

void RecordedRun::advance(Playhead& head, std::uint32_t changes) const {
  head.latest.resize(last_forms_.size());
  for (; head.changes < changes; ++head.changes) {
    const BodyIndex body = changes_[head.changes].body;
    if (std::exchange(head.latest[body], head.changes + 1) == 0) head.bodies.push_back(body);
  }
  // What came and went is as it was at the start.
  std::erase_if(head.bodies, [&](BodyIndex body) {
    const bool is_as_it_was =
        body >= first_figures_.size() && forms_[changes_[head.latest[body] - 1].form].gone;
    if (is_as_it_was) head.latest[body] = 0;
    return is_as_it_was;
  });
  if (!std::ranges::is_sorted(head.bodies)) std::ranges::sort(head.bodies);
}

Rect RecordedRun::extent() const {
  if (const auto& over = source_.tracker().options().over) return to_rect(Box{{}, over->field.size});
  // What falls for ever would leave the level a speck.
  const Rect start = extents_[0].value_or(Rect{{}, {320, 240}});
  return has_walls_ ? start : united(start, extents_[1].value_or(start));
}

void RecordedRun::update_world() {
  const std::size_t count = source_.tracker().bodies().size();
  if (world_ && world_figures_->size() == count && world_has_begun_ == has_begun()) return;
  const auto figures = std::make_shared<std::vector<Figure>>(first_figures_);
  figures->resize(count, {.gone = true});
  world_ = recorded_world(source_.tracker(), *figures);
  world_figures_ = figures;
  world_has_begun_ = has_begun();
}

std::shared_ptr<FigureSnapshot> RecordedRun::figures_at(Tick tick) {
  const std::uint32_t changes = summary(tick).changes;
  const Checkpoint& checkpoint =
      *(std::ranges::upper_bound(checkpoints_, changes, {}, &Checkpoint::changes) - 1);
  if (sought_.changes > changes || sought_.changes < checkpoint.changes) {
    for (const BodyIndex body : std::exchange(sought_.bodies, {})) sought_.latest[body] = 0;
    sought_.latest.resize(last_forms_.size());
    sought_.changes = checkpoint.changes;
    for (const std::uint32_t change : checkpoint.latest)
      sought_.latest[sought_.bodies.emplace_back(changes_[change].body)] = change + 1;
  }
  advance(sought_, changes);
  update_world();
  const auto snapshot = std::make_shared<RecordedSnapshot>(*this, world_, world_figures_, extent());
  snapshot->tick = tick;
  snapshot->won = won(tick);
  snapshot->lost = lost(tick);
  snapshot->changed.reserve(sought_.bodies.size());
  for (const BodyIndex body : sought_.bodies)
    snapshot->changed.push_back({body, figure_of(changes_[sought_.latest[body] - 1])});
  return snapshot;
}

/// `state` is as it was before the phase, and is brought past it.
Phase RecordedRun::phase_of(const Remark& remark, std::uint32_t end, FigureSnapshot& state) {
  constexpr std::size_t most_lines = 6;
  PhaseReport report{remark.phase != nullptr
                         ? *remark.phase
                         : (remark.note != nullptr && end == remark.change ? "Note" : "Rows")};
  std::vector<std::string> lines;
  if (remark.note != nullptr) lines.push_back(*remark.note);
  for (std::uint32_t i = remark.change; i < end; ++i) {
    const BodyFigure& changed =
        report.figures.emplace_back(BodyFigure{changes_[i].body, figure_of(changes_[i])});
    if (i - remark.change < most_lines)
      lines.push_back(world_->body(changed.body).name + ' ' +
                      change_text(state.figure(changed.body), changed.figure));
    state.put(changed.body, changed.figure);
  }
  if (report.figures.size() > most_lines)
    lines.push_back(fmt::format("and {} more", report.figures.size() - most_lines));
  report.text = lines.empty() ? "nothing changes" : fmt::format("{}", fmt::join(lines, "; "));
  const BodyIndex body = report.figures.empty() ? world_->player() : report.figures[0].body;
  return {.kind = PhaseKind::reported,
          .body = body,
          .report = std::make_shared<const PhaseReport>(std::move(report))};
}

TickRecord RecordedRun::record(Tick tick) {
  const auto before = figures_at(tick - 1);
  TickRecord record{before->copy(), keys(tick), at(tick)};
  FigureSnapshot& state = *before;
  std::vector<Phase>& phases = record.log.phases;
  Remark open{0, summary(tick - 1).changes};
  const auto close = [&](std::uint32_t end) {
    if (end > open.change || open.phase != nullptr || open.note != nullptr)
      phases.push_back(phase_of(open, end, state));
  };
  for (auto remark = std::ranges::lower_bound(remarks_, tick, {}, &Remark::tick);
       remark != remarks_.end() && remark->tick == tick; ++remark) {
    close(remark->change);
    open = *remark;
  }
  close(summary(tick).changes);
  if (phases.empty()) phases.push_back(phase_of(open, open.change, state));
  record.log.events = faults_on(tick);
  std::ranges::copy(events_on(other_events_, tick), std::back_inserter(record.log.events));
  for (Event& event : record.log.events) event.phase = phases.size() - 1;
  return record;
}

std::size_t RecordedRun::faults_until(Tick tick) const {
  return static_cast<std::size_t>(
      std::ranges::upper_bound(faults_, static_cast<std::int64_t>(tick), {}, &TickEvent::tick) -
      faults_.begin());
}

std::vector<Event> RecordedRun::faults_on(Tick tick) { return events_on(faults_, tick); }

std::vector<BodyNumber> RecordedRun::numbers(Tick tick, BodyIndex body) const {
  std::vector<BodyNumber> found;
  for (std::size_t column = 0; body < series_.size() && column < series_[body].size(); ++column) {
    const Series& series = series_[body][column];
    const auto later =
        static_cast<std::size_t>(std::ranges::upper_bound(series.ticks, tick) - series.ticks.begin());
    if (!series.values.empty())
      found.push_back({source_.other_columns()[column], later > 0 ? series.values[later - 1] : 0});
  }
  return found;
}

std::map<BodyIndex, std::vector<Point>> RecordedRun::trails(Tick tick, Tick ticks) const {
  constexpr std::uint32_t most_points = 6000;
  const std::uint32_t end = summary(tick).changes;
  std::map<BodyIndex, std::vector<Point>> found;
  for (std::uint32_t i =
           std::max(summary(tick - std::min(tick, ticks)).changes, end - std::min(end, most_points));
       i < end; ++i) {
    const Figure figure = figure_of(changes_[i]);
    if (figure.gone) {
      found.erase(changes_[i].body);
    } else {
      found[changes_[i].body].push_back(figure.middle());
    }
  }
  return found;
}

}  // namespace shadowbox
