#include "core/run/run.hpp"

#include <algorithm>

namespace shadowbox {

SnapshotPtr TickRecord::at_phase(std::size_t phase) const {
  const PhaseKind kind = log.phases[phase].kind;
  if (phase + 1 == log.phases.size() && kind != PhaseKind::touch && kind != PhaseKind::pit) return after;
  const std::shared_ptr<Snapshot> snapshot = before->after(std::span(log.phases).first(phase + 1), *after);
  snapshot->tick = tick();
  return snapshot;
}

bool keeps_cast(const Edit& edit, const Scene& scene) {
  const auto same_kind = [&](const Body& body, BodyIndex index) {
    return index != no_body && scene.bodies[index].kind == body.kind;
  };
  return edit.removed.empty() && edit.inserted.empty() && (!edit.types || *edit.types == scene.types) &&
         edit.script.value_or(scene.rules.script) == scene.rules.script &&
         std::ranges::equal(edit.changed, find_bodies(scene, edit.changed), same_kind);
}

Result<void> check_edits(Rules rules, const RunLog& log) {
  for (const RunEdit& logged : log.edits) {
    for (const auto& [parameter, value] : logged.edit.rules) parameter->set(rules, value);
    if (const auto valid = validate(rules); !valid) {
      return Error{"with the edit after tick " + std::to_string(logged.after) + ", " + valid.error().message};
    }
  }
  return {};
}

}  // namespace shadowbox
