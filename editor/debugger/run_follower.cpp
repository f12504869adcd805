#include "editor/debugger/run_follower.hpp"

#include "editor/document/deadline.hpp"
#include "editor/document/operations.hpp"

#include <algorithm>
#include <limits>

namespace shadowbox {
namespace {

bool moves_a_start(const Edit& edit, const Scene& old) {
  return !std::ranges::equal(edit.changed, find_bodies(old, edit.changed),
                             [&](const Body& body, BodyIndex index) {
                               return !is_mover(body.kind) || old.bodies[index].position == body.position;
                             });
}

}  // namespace

RunFollower::RunFollower(Editing& editing, Playback& playback, Selection& selection)
    : editing_(editing), playback_(playback), selection_(selection) {
  editing.listener.hear = [this](const std::optional<Document::Changes>& changes) {
    if (changes && !untold_) untold_ = Document::Changes{};
    if (changes) untold_->add(*changes);
    if (!start_on_show_ || !editing_.in_gesture()) tell_the_run();
  };
  editing.listener.check_trial = [this](const Rules& rules) {
    return check_edits(rules, playback_.timeline().log());
  };
}

void RunFollower::set_start_on_show(bool on_show) {
  tell_the_run();
  start_on_show_ = on_show;
}

void RunFollower::tell_the_run() {
  const auto changes = std::exchange(untold_, std::nullopt);
  if (!changes) return;
  pass_on(*changes);
  playback_.outdate_replaced();
}

void RunFollower::pass_on(const Document::Changes& changes) {
  const Cursor& cursor = playback_.cursor();
  if (changes.ends_trial) return end_as_the_scene();
  if (editing_.on_trial()) return rerun(true);
  if (changes.recast || (start_on_show_ && moves_a_start(changes.edit, cursor.now().world->scene()))) {
    if (!editing_.in_gesture()) selection_.prune(editing_.scene());
    return playback_.restart(editing_.start().world);
  }
  // A script plays a whole run, or none of it.
  if (cursor.edit_tick() == 0 || traits_of(editing_.scene().rules.model).is_built_in !=
                                     playback_.timeline().start()->traits().is_built_in)
    return rerun(false);
  Edit logged = changes.edit;
  if (logged.field &&
      logged.field->backdrop.content != playback_.timeline().start()->scene().field.backdrop.content)
    change_layers(logged.field->backdrop);
  if (logged.field == cursor.now().world->scene().field &&
      logged.field == playback_.cursor().at(playback_.timeline().computed())->world->scene().field)
    logged.field.reset();
  logged.about.reset();
  if (!logged.empty()) playback_.log({cursor.edit_tick(), logged});
}

/// A run has the same layers throughout, since they play no part in it.
void RunFollower::change_layers(const Backdrop& layers) {
  Scene start = playback_.timeline().start()->scene();
  start.field.backdrop = layers;
  RunLog log = playback_.timeline().log();
  for (RunEdit& logged : log.edits) {
    if (logged.edit.field) logged.edit.field->backdrop = layers;
  }
  playback_.replace(Timeline(std::make_shared<const World>(std::move(start)), std::move(log)));
  playback_.catch_up(std::numeric_limits<double>::infinity());
}

/// Plays the same keys from the scene as it is now.
void RunFollower::rerun(bool keep_scene_edits) {
  RunLog log = playback_.timeline().log();
  if (!keep_scene_edits) {
    for (RunEdit& logged : log.edits) logged.edit = {};
    std::erase_if(log.edits, [](const RunEdit& logged) { return logged.placed.empty(); });
  }
  playback_.replace(Timeline(editing_.start().world, std::move(log)));
  playback_.catch_up(slice_seconds);
}

/// The run already starts with whatever the trial left. Logging the scene at its end overrules any edit on
/// the way.
void RunFollower::end_as_the_scene() {
  const Timeline& timeline = playback_.timeline();
  Scene last = timeline.start()->scene();
  for (const RunEdit& logged : timeline.log().edits) apply(logged.edit, last);
  Edit rest = become(last, editing_.scene());
  rest.about.reset();
  if (!rest.empty()) playback_.log({timeline.length(), rest});
}

}  // namespace shadowbox
