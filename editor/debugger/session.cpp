#include "editor/debugger/session.hpp"

#include <fmt/core.h>

#include "core/geometry/boxes.hpp"
#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "editor/debugger/pairs.hpp"

namespace shadowbox {
namespace {

/// How long a frame may spend on each kind of long work.
constexpr double slice_seconds = 0.006;

bool moves_a_start(const Edit& edit, const Scene& old) {
  return !std::ranges::equal(edit.changed, find_bodies(old, edit.changed),
                             [&](const Body& body, BodyIndex index) {
                               return !is_mover(body.kind) || old.bodies[index].position == body.position;
                             });
}

/// The rules after an edit must hold up, and so must any that the edits logged after them lead to.
Result<void> check_rules(const Edit& edit, Rules rules, const RunLog& later = {}) {
  for (const auto& [parameter, value] : edit.rules) parameter->set(rules, value);
  const Result<void> valid = validate(rules);
  return valid ? check_edits(rules, later) : valid;
}

}  // namespace

Session::Session() : playback_(start().world) {}

const Moment& Session::start() {
  if (!start_world_) start_world_ = std::make_shared<World>(scene());
  if (!start_) start_ = Moment{0, start_world_, start_world_->start()};
  return *start_;
}

void Session::outdate() {
  start_.reset();
  start_world_.reset();
  ++revision_;
}

void Session::open(Scene scene, RunLog log) {
  what_if_.reset();
  untold_.reset();
  outdate();
  prover.clear();
  selection = {};
  halt_reason_.clear();
  playback_.breakpoints.bodies.clear();
  const auto first = std::make_shared<World>(scene);
  if (log.edits.empty()) start_world_ = first;
  for (const RunEdit& logged : log.edits)
    apply(logged.edit, scene);  // The document is where the run ends up.
  document_ = Document(std::move(scene));
  playback_.restart(first, std::move(log));
  playback_.forget_replaced();
  ++openings_;
  if (mode_ == Mode::play) set_mode(playback_.playable() ? Mode::play : Mode::edit);
}

void Session::change(std::string name, const Edit& edit) {
  edited().commit();
  adjust(std::move(name), [&](const Scene&) { return edit; });
  edited().commit();
  sync();
}

void Session::adjust(std::string name, const std::function<Edit(const Scene&)>& make) {
  Document& target = edited();
  if (target.gesture() != name) target.commit();
  target.cancel();
  const Edit edit = make(target.scene());
  const bool recasts = !keeps_cast(edit, target.scene());
  const RunLog none;
  if (const auto valid =
          check_rules(edit, target.scene().rules, what_if_ ? playback_.timeline().log() : none);
      !valid) {
    prompts.tell("Not changed. " + valid.error().message, true);
  } else if (what_if_ && recasts) {
    prompts.tell("Keep or discard the what-if before adding or removing bodies", true);
  } else {
    target.preview(std::move(name), edit);
  }
  sync();
}

void Session::sync() {
  if (const auto changes = edited().take_changes()) take_in(*changes);
  if (mode_ != Mode::edit || edited().gesture().empty()) tell_the_run();
}

/// Changes the starting world in place unless it is shared, so that a drag does not copy the scene each
/// frame.
void Session::take_in(const Document::Changes& changes) {
  std::shared_ptr<World> world = changes.recast ? nullptr : start_world_;
  outdate();
  if (world) {
    start_world_ = world.use_count() == 1 ? std::move(world) : std::make_shared<World>(*world);
    start_world_->change(changes.edit);
    finder_.note_world_changed();
  }
  if (!untold_) untold_ = Document::Changes{};
  untold_->recast = untold_->recast || changes.recast;
  if (!untold_->recast) merge(untold_->edit, changes.edit);
}

void Session::tell_the_run() {
  const auto changes = std::exchange(untold_, std::nullopt);
  if (!changes) return;
  pass_on(*changes);
  playback_.outdate_replaced();
}

void Session::pass_on(const Document::Changes& changes) {
  if (what_if_) return rerun(true);
  if (changes.recast || (mode_ == Mode::edit && moves_a_start(changes.edit, cursor().now().world->scene()))) {
    if (edited().gesture().empty()) selection.prune(scene());
    return playback_.restart(start().world);
  }
  if (cursor().edit_tick() == 0) return rerun(false);
  Edit logged = changes.edit;
  logged.about.reset();
  if (!logged.empty()) cursor().log(logged);
}

/// Plays the same keys from the scene as it is now.
void Session::rerun(bool keep_scene_edits) {
  RunLog log = playback_.timeline().log();
  if (!keep_scene_edits) {
    for (RunEdit& logged : log.edits) logged.edit = {};
    std::erase_if(log.edits, [](const RunEdit& logged) { return logged.placed.empty(); });
  }
  cursor().replace(Timeline(start().world, std::move(log)));
  cursor().catch_up(slice_seconds);
}

std::string Session::undo_name() {
  if (mode_ == Mode::debug && playback_.can_restore()) return "Replace the run";
  return edited().done() > 0 ? edited().steps()[edited().done() - 1].name : "";
}

std::string Session::redo_name() {
  return edited().done() < edited().steps().size() ? edited().steps()[edited().done()].name : "";
}

void Session::undo() {
  if (mode_ == Mode::debug && playback_.can_restore()) return playback_.restore();
  edited().go_to(std::max<std::size_t>(edited().done(), 1) - 1);
  sync();
}

void Session::redo() {
  edited().go_to(edited().done() + 1);
  sync();
}

void Session::place(std::vector<Placement> placements) {
  for (Placement& placement : placements) placement.position = within_limits(placement.position);
  cursor().log({cursor().edit_tick(), {}, std::move(placements)});
}

void Session::set_mode(Mode mode) {
  tell_the_run();
  if (mode == Mode::edit && what_if_) return settle_what_if([this] { set_mode(Mode::edit); });
  if (const auto playable = start().world->check_playable(); mode == Mode::play && !playable) {
    return prompts.tell("Cannot play: " + playable.error().message, true);
  }
  const Mode old = std::exchange(mode_, mode);
  if (mode != old) prompts.notice.clear();
  playback_.live = mode == Mode::play;
  playback_.set_rewinding(false);
  playback_.release_keys();
  if (mode != Mode::play) {
    if (playback_.running()) playback_.pause();
    return;
  }
  if (old != Mode::play) mode_before_play_ = old;
  playback_.seek(cursor().tick());
  if (old == Mode::edit || cursor().tick() == 0 || playback_.timeline().won(cursor().tick())) restart();
  if (!playback_.ready()) playback_.run();
}

void Session::restart() {
  halt_reason_.clear();
  playback_.restart(start().world);
}

void Session::restore_run() {
  if (playback_.can_restore()) return playback_.restore();
  RunLog log{playback_.replaced_keys()};
  playback_.forget_replaced();
  playback_.restart(start().world, std::move(log));
  playback_.seek(max_ticks);
}

void Session::show(const std::vector<Keys>& keys, std::optional<PhaseKind> phase) {
  if (!playback_.playable() || keys.empty()) return;
  set_mode(Mode::debug);
  selection = {};
  playback_.show(start().world, {keys}, phase);
}

void Session::show_fault(const std::vector<Keys>& keys, EventKind kind) {
  show(keys, std::nullopt);
  if (!playback_.running()) return;
  cursor().catch_up(std::numeric_limits<double>::infinity());
  note(playback_.stop_at_last(kind));
}

void Session::show_me() {
  const About& about = scene().about;
  if (const auto keys = parse_key_script(about.script)) show(*keys, find_phase_kind(about.script_phase));
}

void Session::begin_what_if() {
  if (what_if_ || playback_.timeline().length() == 0) return;
  document_.commit();
  set_mode(Mode::debug);
  playback_.pause();
  playback_.forget_replaced();
  what_if_.emplace(cursor());
  outdate();
}

void Session::end_what_if(bool keep) {
  if (!what_if_) return;
  const Edit changes = what_if_->changes_to(document_.scene());
  if (const auto valid = check_rules(changes, document_.scene().rules); keep && !valid) {
    return prompts.alert("The changes cannot be kept", valid.error().message);
  }
  if (!keep) cursor().replace(what_if_->pinned().timeline());
  what_if_.reset();
  outdate();
  playback_.forget_replaced();
  if (!keep) return;
  // The run already starts with these changes. Logging the scene at its end overrules any edit on the way.
  document_.change("Keep the what-if", changes);
  document_.take_changes();
  const std::vector<RunEdit>& edits = playback_.timeline().log().edits;
  const bool unedited = std::ranges::all_of(edits, [](const RunEdit& logged) { return logged.edit.empty(); });
  if (unedited && playback_.timeline().start()->scene() == scene()) return;
  const Edit whole{.field = scene().field, .rules = values_of(scene().rules), .changed = scene().bodies};
  cursor().log({playback_.timeline().length(), whole});
}

void Session::settle_what_if(const std::function<void()>& then) {
  const auto end = [this, then](bool keep) {
    end_what_if(keep);
    if (!what_if_) then();
  };
  if (!what_if_ || what_if_->summary().empty()) return end(false);
  prompts.questions.push_back(
      {"Keep the what-if?",
       fmt::format("These changes are not in the scene yet: {}.", what_if_->summary()),
       {{"Keep", [end] { end(true); }}, {"Discard", [end] { end(false); }}, {"Cancel"}}});
}

std::optional<std::size_t> Session::shown_phase() {
  if (mode_ != Mode::debug || cursor().tick() == 0) return std::nullopt;
  return hovered_phase && *hovered_phase < cursor().record()->log.phases.size() ? hovered_phase
                                                                                : cursor().phase();
}

const Moment& Session::shown() {
  if (mode_ == Mode::edit) return start();
  const auto phase = shown_phase();
  if (!phase || phase == cursor().phase()) return cursor().now();
  const TickRecord& record = *cursor().record();
  hovered_ = {record.tick(), record.before.world, record.state_at(*phase)};
  return hovered_;
}

const BodyFinder& Session::finder() {
  finder_.follow(shown());
  return finder_;
}

std::optional<BodyPair> Session::pair() {
  const auto phase = shown_phase();
  return pair_on_show(shown(), finder(), selection, phase ? &cursor().record()->log.phases[*phase] : nullptr);
}

const std::vector<Problem>& Session::problems() {
  constexpr std::size_t large_scene = 5000;  // Its list waits for the end of a gesture.
  const std::pair revisions{revision_, images.revision()};
  const bool waits = scene().bodies.size() > large_scene && !edited().gesture().empty();
  if (problems_revisions_ != revisions && !waits) {
    problems_ = find_problems(scene(), images);
    problems_revisions_ = {revision_, images.revision()};
  }
  return problems_;
}

void Session::note(const Halt& halt) {
  halt_reason_ = halt.reason;
  halt_place_ = {cursor().tick(), cursor().phase(), cursor().revision()};
  if (!halt.bodies.empty()) selection = Selection(halt.bodies);
}

std::optional<Halt> Session::update(double seconds) {
  sync();
  working_ = cursor().catch_up(slice_seconds);

  std::optional<Halt> halt = advancing() ? playback_.update(seconds) : std::nullopt;
  if (halt) note(*halt);
  if (const auto news = prover.update(scene(), std::exchange(proved_revision_, revision_) != revision_))
    prompts.tell(news->text, news->is_warning);
  if (what_if_) working_ = what_if_->follow(cursor(), selection, slice_seconds) || working_;
  return halt;
}

bool Session::advancing() {
  const bool won = mode_ == Mode::play && playback_.timeline().won(cursor().tick()) && !playback_.rewinding();
  return playback_.running() && !won && !prompts.waiting();
}

std::string Session::halt_reason() {
  if (playback_.running() ||
      halt_place_ != std::tuple{cursor().tick(), cursor().phase(), cursor().revision()})
    halt_reason_.clear();
  return halt_reason_;
}

}  // namespace shadowbox
