#include "editor/debugger/cursor.hpp"

#include "editor/document/deadline.hpp"

#include <deque>

namespace shadowbox {
namespace {

/// The tick on which a run has the last of its first `count` faults.
Tick tick_of_fault(const RunReader& run, std::size_t count) {
  Tick low = 0;
  for (Tick high = run.computed(); low < high;) {
    const Tick middle = (low + high) / 2;
    if (run.faults_until(middle) < count) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace

std::optional<std::size_t> Cursor::phase() const {
  if (!phase_ || tick() == 0) return std::nullopt;
  return std::min(*phase_, record()->log.phases.size() - 1);
}

const TickRecord* Cursor::record() const {
  if (tick() == 0) return nullptr;
  if (!record_ || record_->tick() != tick()) record_ = run_->record(tick());
  return &*record_;
}

const Snapshot& Cursor::now() const {
  if (!now_ || now_->tick != tick()) {
    const auto index = phase();
    now_ = index ? record()->at_phase(*index) : run_->at(tick());
  }
  return *now_;
}

const std::vector<Event>& Cursor::faults_on(Tick tick) const {
  const auto [known, fresh] = faults_.try_emplace(tick);
  if (fresh) known->second = run_->faults_on(tick);
  return known->second;
}

std::vector<Fault> Cursor::recent_faults(std::size_t most, std::size_t skipped) const {
  std::deque<Tick> ticks;
  const std::size_t total = run_->faults_until(tick());
  for (std::size_t earlier = total; earlier > 0 && total - earlier < most + skipped;
       earlier = run_->faults_until(ticks.front() - 1))
    ticks.push_front(tick_of_fault(*run_, earlier));
  if (faults_.size() > 2 * most)
    std::erase_if(faults_,
                  [&](const auto& known) { return !std::ranges::binary_search(ticks, known.first); });
  std::vector<Fault> found;
  for (const Tick faulty : ticks) {
    for (const Event& event : faults_on(faulty)) found.push_back({faulty, event});
  }
  found.resize(found.size() - std::min(skipped, found.size()));
  return {found.rbegin(), found.rbegin() + static_cast<std::ptrdiff_t>(std::min(most, found.size()))};
}

void Cursor::seek(Tick tick, std::optional<std::size_t> phase) {
  constexpr Tick near = 128;  // What is further is left to `catch_up`.
  wanted_ = std::clamp(tick, run_->first(), run_->length());
  // A script's tick may take a second.
  for (const Deadline deadline(2); wanted_ <= run_->computed() + near &&
                                   run_->computed() < std::min(wanted_, run_->length()) &&
                                   !deadline.passed();) {
    const Tick before = run_->computed();
    run_->compute_to(before + 1);
    if (run_->computed() == before) break;
  }
  phase_ = phase;
  now_.reset();
}

void Cursor::change_run(const std::function<void()>& change) {
  now_.reset();  // First, so that the worlds which these hold are free to be changed.
  record_.reset();
  faults_.clear();
  change();
  ++revision_;
  seek(wanted_, phase_);
}

bool Cursor::catch_up(double seconds) {
  for (const Deadline deadline(seconds); catching_up() && !deadline.passed();)
    run_->compute_to(run_->computed() + 1);
  return catching_up();
}

}  // namespace shadowbox
