#include "core/judge/teleports.hpp"

#include <utility>

namespace shadowbox {
namespace {

double stride_of(const JudgedBody& body) {
  return body.has_travelled() ? length(body.now.middle() - body.before.middle()) : 0;
}

}  // namespace

/// A body stands still on a tick that is skipped, unless the source has only every second or third.
std::vector<TeleportWatch::Teleport> TeleportWatch::begin(std::int64_t tick) {
  ticks_ = {tick, ticks_[0], ticks_[1], ticks_[2]};
  ++count_;
  const std::int64_t gap_after = ticks_[0] - ticks_[1];
  const std::int64_t gap = ticks_[1] - ticks_[2];
  const bool is_sampled = gap > 1 && (gap == ticks_[2] - ticks_[3] || gap == gap_after);
  std::vector<Teleport> found;
  for (Teleport& suspect : std::exchange(suspects_, {})) {
    if (gap > 1 && !is_sampled) suspect.earlier = 0;
    const double later = gap_after > 1 && !is_sampled ? 0 : stride_of(*suspect.body);
    if (suspect.distance > 3 * std::max(suspect.earlier, later)) found.push_back(std::move(suspect));
  }
  return found;
}

void TeleportWatch::go_back_to(std::int64_t tick) {
  ticks_ = {tick, -1, -1, -1};
  ++count_;
  suspects_.clear();
}

TeleportWatch::Teleport* TeleportWatch::follow(const JudgedBody& body) {
  if (body.index >= strides_.size()) strides_.resize(body.index + 1);
  const double stride = stride_of(body);
  const Stride last = std::exchange(strides_[body.index], {stride, count_});
  const double earlier = last.tick + 1 == count_ ? last.length : 0;
  if (stride <= std::max(body.now.size.x, body.now.size.y) ||
      (stride <= 3 * earlier && ticks_[0] - ticks_[1] == 1))
    return nullptr;
  return &suspects_.emplace_back(Teleport{ticks_[0], &body, body.motion().bounds(), stride, earlier});
}

}  // namespace shadowbox
