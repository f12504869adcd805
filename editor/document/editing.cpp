#include "editor/document/editing.hpp"

namespace shadowbox {

Rules rules_after(const Edit& edit, Rules rules) {
  for (const auto& [parameter, value] : edit.rules) parameter->set(rules, value);
  if (edit.script) rules.script = *edit.script;
  if (edit.script_parameters) rules.parameters = *edit.script_parameters;
  return rules;
}

const Snapshot& Editing::start() const {
  if (!start_world_) start_world_ = std::make_shared<World>(scene());
  if (!start_) start_ = simulate(start_world_)->now().copy();
  return *start_;
}

void Editing::outdate() {
  start_.reset();
  start_world_.reset();
  ++revision_;
}

void Editing::open(Scene scene) {
  trial_.reset();
  document_ = Document(std::move(scene));
  outdate();
  show_me_world_ = document_.scene().about.script.empty() ? nullptr : start().world;
  ++openings_;
}

void Editing::renew_script(const Script& script) {
  document_.renew_script(script);
  if (trial_) trial_->renew_script(script);
  outdate();
}

void Editing::publish(const std::optional<Document::Changes>& changes) {
  if (changes) {
    // The world is changed in place unless it is shared, so that a drag does not copy the scene each frame.
    std::shared_ptr<World> world = changes->recast || changes->ends_trial ? nullptr : start_world_;
    outdate();
    if (world) {
      start_world_ = world.use_count() == 1 ? std::move(world) : std::make_shared<World>(*world);
      start_world_->change(changes->edit);
    }
    const std::string& script = scene().about.script;
    if (script != (show_me_world_ ? show_me_world_->scene().about.script : ""))
      show_me_world_ = script.empty() ? nullptr : start().world;
  }
  if (listener.hear) listener.hear(changes);
}

Result<void> Editing::check(const Edit& edit) const {
  if (trial_ && !keeps_cast(edit, scene()))
    return Error{"Keep or discard the what-if before adding or removing bodies, or changing a type"};
  const Rules rules = rules_after(edit, scene().rules);
  Result<void> valid = validate(rules);
  if (valid && trial_ && listener.check_trial) valid = listener.check_trial(rules);
  return valid ? valid : Error{"Not changed. " + valid.error().message};
}

void Editing::offer(std::string name, Edit edit) {
  if (listener.complete) listener.complete(edit);
  const Result<void> allowed = check(edit);
  allowed ? edited().preview(std::move(name), edit) : prompts_.tell(allowed.error().message, true);
}

void Editing::revise(const std::function<NamedEdit(const Scene&)>& make) {
  edited().cancel();
  NamedEdit wanted = make(scene());
  offer(std::move(wanted.name), std::move(wanted.edit));
  publish(edited().take_changes());
}

void Editing::adjust(std::string name, const std::function<Edit(const Scene&)>& make) {
  if (history().gesture() != name) commit();
  revise([&](const Scene& scene) { return NamedEdit{std::move(name), make(scene)}; });
}

void Editing::change(std::string name, Edit edit) {
  commit();
  offer(std::move(name), std::move(edit));
  edited().commit();
  publish(edited().take_changes());
}

void Editing::commit() {
  edited().commit();
  publish({});
}

void Editing::cancel() {
  edited().cancel();
  publish(edited().take_changes());
}

void Editing::go_to(std::size_t count) {
  edited().go_to(count);
  publish(edited().take_changes());
}

void Editing::begin_trial(Scene copy) {
  commit();
  trial_.emplace(std::move(copy));
  outdate();
}

void Editing::end_trial(std::string name, const Edit& kept) {
  trial_.reset();
  document_.preview(std::move(name), kept);
  document_.commit();
  Document::Changes changes = document_.take_changes().value_or(Document::Changes{});
  changes.ends_trial = true;
  publish(changes);
}

}  // namespace shadowbox
