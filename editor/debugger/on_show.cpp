#include "editor/debugger/on_show.hpp"

#include "editor/debugger/pairs.hpp"

namespace shadowbox {

std::optional<std::size_t> OnShow::phase() const {
  if (mode_ != Mode::debug || cursor_.tick() == 0) return std::nullopt;
  return hovered_phase && *hovered_phase < cursor_.record()->log.phases.size() ? hovered_phase
                                                                               : cursor_.phase();
}

const Snapshot& OnShow::snapshot() const {
  if (mode_ == Mode::edit) return editing_.start();
  const auto shown = phase();
  if (!shown || shown == cursor_.phase()) return cursor_.now();
  const std::pair wanted{cursor_.revision(), *shown};
  if (std::exchange(hovered_at_, wanted) != wanted || !hovered_ || hovered_->tick != cursor_.tick())
    hovered_ = cursor_.record()->at_phase(*shown);
  return *hovered_;
}

const Scene& OnShow::scene() const {
  return mode_ == Mode::edit || editing_.on_trial() ? editing_.scene() : cursor_.now().world->scene();
}

const BodyFinder& OnShow::finder() const {
  finder_.follow(snapshot());
  return finder_;
}

std::optional<BodyPair> OnShow::pair() const {
  const auto shown = phase();
  return pair_on_show(snapshot(), finder(), selection_,
                      shown ? &cursor_.record()->log.phases[*shown] : nullptr);
}

}  // namespace shadowbox
