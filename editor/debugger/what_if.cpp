#include "editor/debugger/what_if.hpp"

#include "core/scene/properties.hpp"
#include "editor/document/deadline.hpp"
#include "editor/document/operations.hpp"

#include <fmt/core.h>

namespace shadowbox {

Timeline with_script(const Timeline& run, const Script& script) {
  if (run.start()->rules().script.code == script.code) return run;
  Scene scene = run.start()->scene();
  scene.rules.script = script;
  return Timeline(std::make_shared<const World>(std::move(scene)), run.log());
}

void WhatIf::leave_ghost(std::shared_ptr<RunReader> run, std::string cause) {
  if (pinned() != nullptr || run->length() == 0) return;
  pinned_.emplace(std::move(run));
  ghost_keys_ = playback_.keys().size();
  ghost_cause_ = std::move(cause);
  ghost_revision_ = editing_.revision();
}

void WhatIf::drop_ghost() {
  pinned_.reset();
  pinned_timeline_.reset();
  trial_.reset();
  ghost_revision_.reset();
}

void WhatIf::begin() {
  if (pinned() != nullptr || playback_.timeline().length() == 0) return;
  editing_.commit();
  playback_.pause();
  playback_.forget_replaced();
  drop_ghost();
  pinned_timeline_ = std::make_shared<Timeline>(playback_.timeline());
  pinned_.emplace(pinned_timeline_);
  editing_.begin_trial(playback_.timeline().start()->scene());
}

void WhatIf::begin(std::shared_ptr<RunReader> run, Trial trial) {
  playback_.pause();
  drop_ghost();
  pinned_.emplace(std::move(run));
  trial_ = std::move(trial);
}

void WhatIf::end(bool keep) {
  if (pinned() == nullptr) return;
  if (trial_) {
    trial_->end(keep);
    return drop_ghost();
  }
  const Scene& saved = editing_.document().scene();
  const Edit kept = keep ? changes_to(saved) : Edit{};
  if (const auto valid = validate(rules_after(kept, saved.rules)); !valid)
    return prompts_.alert("The changes cannot be kept", valid.error().message);
  if (!keep) playback_.replace(with_script(*pinned_timeline_, saved.rules.script));
  drop_ghost();
  playback_.forget_replaced();
  editing_.end_trial("Keep the what-if", kept);
}

void WhatIf::settle(const std::function<void()>& then) {
  const auto finish = [this, then](bool keep) {
    end(keep);
    if (pinned() == nullptr) then();
  };
  if (summary().empty() || trial_) return finish(false);
  prompts_.questions.push_back(
      {"Keep the what-if?",
       fmt::format("These changes are not in the scene yet: {}.", summary()),
       {{"Keep", [finish] { finish(true); }}, {"Discard", [finish] { finish(false); }}, {"Cancel"}}});
}

bool WhatIf::follow(const Selection& selection) {
  const bool ghost_fits = ghost_revision_ == editing_.revision() && playback_.keys().size() >= ghost_keys_;
  if (pinned() == nullptr && !ghost_fits) drop_ghost();
  return pinned_ && pinned_->follow(playback_.cursor(), selection, slice_seconds);
}

Edit WhatIf::changes_to(const Scene& scene) const {
  const Scene& changed = editing_.scene();
  Field field = scene.field;
  if (changed.field.size != original().field.size) field.size = changed.field.size;
  if (changed.field.background != original().field.background) field.background = changed.field.background;
  if (changed.field.backdrop != original().field.backdrop) field.backdrop = changed.field.backdrop;
  if (changed.field.fit != original().field.fit) field.fit = changed.field.fit;
  Edit edit{.field = field};
  for (const Parameter& parameter : parameters()) {
    const std::int64_t value = parameter.get(changed.rules);
    if (value != parameter.get(original().rules)) edit.rules.push_back({&parameter, value});
  }

  if (changed.rules.parameters != original().rules.parameters)
    edit.script_parameters = changed.rules.parameters;
  for (std::size_t i = 0; i < changed.bodies.size(); ++i) {
    if (changed.bodies[i] == original().bodies[i]) continue;
    Body& body = edit.changed.emplace_back(scene.bodies[i]);
    for (const BodyProperty& property : body_properties()) {
      if (!property.same(changed.bodies[i], original().bodies[i])) property.copy(changed.bodies[i], body);
    }
  }
  return edit;
}

std::optional<Scene> WhatIf::scene_if_kept() const {
  if (trial_ || summary().empty()) return std::nullopt;
  Scene scene = editing_.document().scene();
  apply(changes_to(scene), scene);
  // The changed rules may clash with the document's others, but they suit the copy's own.
  if (!validate(scene.rules)) scene.rules = editing_.scene().rules;
  return scene;
}

std::string WhatIf::summary() const {
  if (trial_) return trial_->summary();
  return pinned() == nullptr ? "" : changes_text(changes_to(original()), original());
}

}  // namespace shadowbox
