#include "editor/debugger/cursor.hpp"

#include "editor/document/deadline.hpp"

namespace shadowbox {

std::optional<std::size_t> Cursor::phase() {
  if (!phase_ || tick() == 0) return std::nullopt;
  return std::min(*phase_, record()->log.phases.size() - 1);
}

const TickRecord* Cursor::record() {
  if (tick() == 0) return nullptr;
  if (!record_ || record_->tick() != tick()) record_ = timeline_.record(tick());
  return &*record_;
}

const Moment& Cursor::now() {
  if (!now_ || now_->tick != tick()) {
    const auto index = phase();
    now_ = index ? Moment{tick(), record()->before.world, record()->state_at(*index)} : timeline_.at(tick());
  }
  return *now_;
}

void Cursor::seek(Tick tick, std::optional<std::size_t> phase) {
  wanted_ = std::min(tick, timeline_.length());
  if (wanted_ <= timeline_.computed() + Timeline::checkpoint_spacing) timeline_.compute_to(wanted_);
  phase_ = phase;
  now_.reset();
}

void Cursor::drop_future() {
  if (!in_past()) return;
  wanted_ = tick();
  timeline_.cut(wanted_);
  forget_views();
}

void Cursor::replace(Timeline timeline) {
  timeline_ = std::move(timeline);
  forget_views();
}

void Cursor::log(const RunEdit& edit) {
  timeline_.log_edit(edit);
  forget_views();
}

Vec2 Cursor::position_for_edit(BodyIndex body) {
  return (phase() ? record()->before : now()).placed(body).position;
}

void Cursor::forget_views() {
  ++revision_;
  record_.reset();
  seek(wanted_, phase_);
}

bool Cursor::catch_up(double seconds) {
  for (const Deadline deadline(seconds); catching_up() && !deadline.passed();) {
    timeline_.compute_to(timeline_.computed() + 1);
  }
  return catching_up();
}

}  // namespace shadowbox
