#include "editor/debugger/on_show.hpp"

#include "editor/debugger/pairs.hpp"

namespace shadowbox {

std::optional<std::size_t> OnShow::phase() const {
  if (mode_ != Mode::debug || cursor_.tick() == 0) return std::nullopt;
  return hovered_phase && *hovered_phase < cursor_.record()->log.phases.size() ? hovered_phase
                                                                               : cursor_.phase();
}

const Moment& OnShow::moment() const {
  if (mode_ == Mode::edit) return editing_.start();
  const auto shown = phase();
  if (!shown || shown == cursor_.phase()) return cursor_.now();
  const TickRecord& record = *cursor_.record();
  hovered_ = {record.tick(), record.before.world, record.state_at(*shown)};
  return hovered_;
}

const Scene& OnShow::scene() const {
  return mode_ == Mode::edit || editing_.on_trial() ? editing_.scene() : cursor_.now().world->scene();
}

const BodyFinder& OnShow::finder() const {
  finder_.follow(moment());
  return finder_;
}

std::optional<BodyPair> OnShow::pair() const {
  const auto shown = phase();
  return pair_on_show(moment(), finder(), selection_,
                      shown ? &cursor_.record()->log.phases[*shown] : nullptr);
}

}  // namespace shadowbox
