#include "core/sources/link/linked_game.hpp"

#include <fmt/format.h>

#include "core/io/key_script.hpp"

namespace shadowbox {
namespace {

std::uint64_t history_with(std::uint64_t history, std::uint64_t event) {
  Digest hash;
  hash.add(history);
  hash.add(event);
  return hash.value();
}

FrameOutcome frame_or_throw(const Result<FrameOutcome>& outcome) {
  if (!outcome) throw RefusedTick("the game's frame cannot be read: " + outcome.error().message);
  return *outcome;
}

}  // namespace

Abilities abilities_of(const Greeting& greeting) {
  constexpr EventMask reported = (fault_mask & ~mask_of(EventKind::script)) |
                                 mask_of(EventKind::contact_begins) | mask_of(EventKind::win) |
                                 mask_of(EventKind::loss);
  return {.can_be_steered = true, .keys = greeting.keys, .jump_button = {.jump = true}, .events = reported};
}

LinkedGame::LinkedGame(std::unique_ptr<Connection> connection, LinkSetup setup, FrameListener listener)
    : connection_(std::move(connection)),
      setup_(std::move(setup)),
      listener_(std::move(listener)),
      bodies_(setup_.recording) {
  LinkedGame::start();
}

std::unique_ptr<Simulation> LinkedGame::fresh() const {
  return std::make_unique<LinkedGame>(Connection::open(setup_.launch), setup_);
}

Abilities LinkedGame::abilities() const { return abilities_of(greeting()); }

template <class Work>
void LinkedGame::naming_the_keys(Work work) try {
  work();
} catch (const WaitCancelled&) {
  throw;
} catch (const RefusedTick& refused) {
  const std::vector<Keys> keys = played_.by_tick();
  RefusedTick named(keys.empty() ? fmt::format("{} (at the start)", refused.what())
                                 : fmt::format("{} (on tick {} of the keys \"{}\")", refused.what(),
                                               keys.size(), key_script(keys)));
  named.keys = keys;
  throw RefusedTick(named);
}

void LinkedGame::send(const std::string& line) {
  connection_->send(held_back_ + line);
  held_back_.clear();
}

void LinkedGame::drop_foreseen() {
  naming_the_keys([this] {
    for (; awaited_ > 0; --awaited_) {
      is_ahead_ = true;
      played_.add(foreseen_.back());
      foreseen_.pop_back();
      const FrameOutcome outcome = frame_or_throw(read_frame(connection_->receive(), nullptr, 0, {}));
      if (outcome.won || outcome.lost) awaited_ = 1;
    }
  });
  foreseen_.clear();
}

void LinkedGame::start() {
  drop_foreseen();
  played_ = {};
  history_ = 0;
  is_tuned_ = is_ahead_ = false;
  naming_the_keys([this] {
    send(start_message(greeting(), setup_.level, setup_.values));
    const std::string_view frame = connection_->receive();
    while (!slots_.empty() && !bodies_.starts_as_before(frame)) forget_oldest();
    frame_or_throw(bodies_.take_start(frame));
    if (listener_) listener_(frame, {}, *this);
  });
}

void LinkedGame::start_with(std::optional<std::string> level, ParameterValues values) {
  setup_.level = std::move(level);
  setup_.values = std::move(values);
  while (!slots_.empty()) forget_oldest();
  start();
}

void LinkedGame::set(const ParameterValues& values) {
  assert(awaited_ == 0);
  const std::string line = set_message(greeting(), values);
  held_back_ += line;
  history_ = history_with(history_, std::hash<std::string>()(line));
  is_tuned_ = true;
}

void LinkedGame::foresee(std::span<const Keys> keys) {
  if (is_over()) return;
  assert(awaited_ == 0);
  foreseen_.assign(keys.rbegin(), keys.rend());
}

void LinkedGame::step(Keys keys, TickLog* log) {
  // So few that a game which answers them all at once is not taken for silent.
  constexpr std::size_t most_at_once = 128;
  if (log != nullptr) log->clear();
  if (is_over()) return;
  if (foreseen_.empty()) foreseen_.push_back(keys);
  assert(foreseen_.back() == keys && !is_ahead_);
  played_.add(keys);
  history_ = history_with(history_, key_set_of(keys));
  naming_the_keys([&] {
    if (awaited_ == 0) {
      const std::size_t count = std::min(foreseen_.size(), most_at_once);
      std::vector<Keys> batch(foreseen_.rbegin(), foreseen_.rbegin() + static_cast<std::ptrdiff_t>(count));
      // A key that the game does not read is one that it may not know.
      for (Keys& held : batch) held = held.without(keys_in(63).without(greeting().keys));
      send(play_message(batch));
      awaited_ = count;
    }
    const std::string_view frame = connection_->receive();
    foreseen_.pop_back();
    --awaited_;
    const FrameOutcome outcome = frame_or_throw(bodies_.take_tick(frame, keys, log));
    if (outcome.won || outcome.lost) awaited_ = 0;
    if (listener_) listener_(frame, keys, *this);
  });
}

void LinkedGame::check_alive() {
  if (awaited_ > 0) return;
  if (!held_back_.empty()) send("");
  connection_->check_alive();
}

void LinkedGame::forget_oldest() {
  held_back_ += slot_message("forget", slots_.front().number);
  free_slots_.push_back(slots_.front().number);
  slot_by_history_.erase(slots_.front().history);
  slots_.pop_front();
}

void LinkedGame::keep() {
  if (!greeting().saves || is_over() || is_tuned_ || slot_by_history_.contains(history_)) return;
  assert(awaited_ == 0 && !is_ahead_);
  if (slots_.size() == most_slots) forget_oldest();
  const std::size_t number = free_slots_.empty() ? slots_.size() : free_slots_.back();
  if (!free_slots_.empty()) free_slots_.pop_back();
  held_back_ += slot_message("save", number);
  slot_by_history_[history_] = slots_.insert(slots_.end(), {history_, number, bodies_.bookmark()});
}

/// The caller sets `played_`.
bool LinkedGame::load_slot(std::uint64_t history) {
  const auto found = slot_by_history_.find(history);
  if (found == slot_by_history_.end()) return false;
  slots_.splice(slots_.end(), slots_, found->second);
  held_back_ += slot_message("load", found->second->number);
  // A game may or may not count its parameters as state.
  if (std::exchange(is_tuned_, false)) {
    ParameterValues values = setup_.values;
    for (const ScriptParameter& parameter : greeting().parameters)
      values.emplace(parameter.name, parameter.usual);
    held_back_ += set_message(greeting(), values);
  }
  bodies_.go_back(found->second->bookmark);
  history_ = history;
  is_ahead_ = false;
  return true;
}

void LinkedGame::skip_along(std::span<const Keys> keys) {
  drop_foreseen();
  std::optional<std::pair<std::size_t, std::uint64_t>> furthest;
  std::uint64_t history = 0;
  for (std::size_t count = 0;; history = history_with(history, key_set_of(keys[count++]))) {
    if ((history == history_ && !is_ahead_) || slot_by_history_.contains(history))
      furthest = {count, history};
    if (count == keys.size()) break;
  }
  if (!furthest) return start();
  if (furthest->second == history_ && !is_ahead_) return;
  load_slot(furthest->second);
  played_ = {};
  for (const Keys held : keys.first(furthest->first)) played_.add(held);
}

void LinkedGame::save(std::string& bytes) const {
  const std::array head{now().digest(), history_};
  bytes.assign(reinterpret_cast<const char*>(head.data()), sizeof(head)).append(played_.bytes);
}

void LinkedGame::load(std::string_view bytes) {
  std::array<std::uint64_t, 2> head{};
  std::memcpy(head.data(), bytes.data(), sizeof(head));
  HeldKeys wanted{std::string(bytes.substr(sizeof(head)))};
  drop_foreseen();
  if (load_slot(head[1])) {
    played_ = std::move(wanted);
    return;
  }
  const std::vector<Keys> keys = wanted.by_tick();
  skip_along(keys);
  const std::span rest = std::span(keys).subspan(tick());
  ticks_replayed_ += rest.size();
  foresee(rest);
  for (const Keys held : rest) step(held, nullptr);
  if (now().digest() != head[0] || tick() != keys.size()) throw Unrepeated(keys);
  keep();
}

}  // namespace shadowbox
