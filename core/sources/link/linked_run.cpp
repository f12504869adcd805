#include "core/sources/link/linked_run.hpp"

#include <fmt/format.h>

#include "core/run/comparison.hpp"

namespace shadowbox {

LinkedRun::LinkedRun(LinkRequest request) : request_(std::move(request)), driver_(request_) {
  setup_.recording = request_.recording;
  keep_frames(0);
}

Abilities LinkedRun::abilities() const {
  Abilities abilities = abilities_of(greeting_.value_or(Greeting{}));
  abilities.can_be_steered = !failure_;
  return abilities;
}

ParameterValues LinkedRun::values_after(Tick tick) const {
  ParameterValues values = setup_.values;
  for (const auto& [after, changed] : plan_.changes) {
    if (after > tick) break;
    for (const auto& [name, value] : changed) values[name] = value;
  }
  return values;
}

void LinkedRun::add(KeyedFrame frame) {
  if (ending_) return;
  const Tick tick = frames_.size();
  const auto read = read_frame(frame.line, &recorded_->source(), tick, frame.keys);
  frame_bytes_ += frame.line.size();
  frames_.push_back(std::move(frame));
  if (won(tick) || lost(tick)) ending_ = Error{won(tick) ? "the game is won" : "the game is lost"};
  if (frame_bytes_ > most_frame_bytes) ending_ = Error{"the game's frames are at their limit of 1 GB"};
  if (!read) ending_ = read.error();
}

void LinkedRun::keep_frames(std::size_t count) {
  std::vector<KeyedFrame> kept = std::exchange(frames_, {});
  kept.resize(std::min(kept.size(), count));
  recorded_ = std::make_shared<RecordedRun>("the game", setup_.recording);
  frame_bytes_ = 0;
  ending_.reset();
  for (KeyedFrame& frame : kept) add(std::move(frame));
}

void LinkedRun::compute_to(Tick tick) {
  if (computed() >= std::min(tick, length()) || news_) return;
  auto news = driver_.take_news(std::chrono::milliseconds(2), [this](const GameDriver::News& offered) {
    return !offered.upsets(frames_.size());
  });
  if (!news) return;
  for (KeyedFrame& frame : news->frames) add(std::move(frame));
}

bool LinkedRun::has_news() {
  if (!news_) news_ = driver_.take_news({}, [](const GameDriver::News&) { return true; });
  return news_.has_value();
}

void LinkedRun::take_news() {
  std::optional<GameDriver::News> news = std::exchange(news_, std::nullopt);
  if (!news) return;
  const std::shared_ptr<RecordedRun> old = recorded_;
  if (news->greeting) {
    std::tie(greeting_, setup_) = *std::move(news->greeting);
    is_connected_ = true;
  }
  if (!news->frames.empty() && (news->first_tick < frames_.size() || news->first_tick == 0))
    keep_frames(news->first_tick);
  for (KeyedFrame& frame : news->frames) add(std::move(frame));
  if (const auto tick = news->parting; tick && *tick <= std::min(old->length(), computed())) {
    const SnapshotPtr then = old->at(*tick);
    const SnapshotPtr now = at(*tick);
    const auto lines = Comparison(*then->world, *now->world, true, 0).differences(*then, *now);
    warning_ = fmt::format(
        "The game is not deterministic. Played again, the same keys gave a different result on tick {}{}.",
        *tick, lines.empty() ? "" : ": " + lines[0]);
  }
  if (news->failure) {
    failure_ = news->failure;
    is_connected_ = false;
  }
}

/// The old start stays on show until the new one comes.
void LinkedRun::change_plan(std::size_t same_frames) {
  take_news();
  driver_.change(plan_, same_frames);
  if (frames_.size() > std::max<std::size_t>(same_frames, 1))
    keep_frames(std::max<std::size_t>(same_frames, 1));
}

void LinkedRun::append(Keys keys) {
  plan_.keys.push_back(keys);
  driver_.append(keys);
}

void LinkedRun::cut(Tick tick) {
  if (tick >= plan_.keys.size()) return;
  plan_.keys.resize(tick);
  // The sliders stay where they were put.
  const bool has_later_changes = plan_.changes.upper_bound(tick) != plan_.changes.end();
  for (auto later = plan_.changes.upper_bound(tick); later != plan_.changes.end();
       later = plan_.changes.erase(later)) {
    for (const auto& [name, value] : later->second) plan_.changes[tick][name] = value;
  }
  change_plan(tick == 0 && has_later_changes ? 0 : tick + 1);
}

void LinkedRun::replan(LinkPlan plan) {
  plan_ = std::move(plan);
  change_plan(0);
}

void LinkedRun::set(Tick after, const std::string& name, double value) {
  for (auto later = plan_.changes.upper_bound(after); later != plan_.changes.end(); ++later)
    later->second.erase(name);
  plan_.changes[after][name] = value;
  change_plan(after == 0 ? 0 : after + 1);
}

void LinkedRun::relaunch(LinkRequest request) {
  request_ = std::move(request);
  news_.reset();
  driver_.relaunch(request_);
  failure_.reset();
  warning_.clear();
  is_connected_ = false;
  keep_frames(1);
}

}  // namespace shadowbox
