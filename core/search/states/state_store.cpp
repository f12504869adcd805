#include "core/search/states/state_store.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/search/states/code_set.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {
namespace {

/// All of a figure that a script can change.
struct StoredFigure {
  Point position;
  Point size;
  std::uint32_t body = 0;
  std::uint32_t gone = 0;

  explicit StoredFigure(const BodyFigure& each = {})
      : position(each.figure.position),
        size(each.figure.size),
        body(each.body),
        gone(each.figure.gone ? 1 : 0) {}
  std::string_view bytes() const { return {reinterpret_cast<const char*>(this), sizeof(*this)}; }
};
static_assert(sizeof(StoredFigure) == 40);

// Seven bits to a byte.
void put_small(std::string& key, std::uint64_t number) {
  for (; number >= 128; number >>= 7U) key += static_cast<char>(number | 128U);
  key += static_cast<char>(number);
}

std::uint64_t take_small(std::string_view& key) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(std::exchange(key, key.substr(1))[0]);
    number |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) return number;
  }
}

std::uint32_t short_hash(std::string_view bytes) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(bytes));
}

std::uint64_t outcome_bits(const State& state) { return (state.won ? 2U : 0U) | (state.lost ? 1U : 0U); }

}  // namespace

std::size_t ByteTable::slot_of(std::string_view bytes, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  while (slots_[slot].number != 0 && (slots_[slot].hash != hash || (*this)[slots_[slot].number - 1] != bytes))
    slot = (slot + 1) & mask;
  return slot;
}

std::optional<std::uint32_t> ByteTable::find(std::string_view bytes) const {
  const std::uint32_t found = slots_[slot_of(bytes, short_hash(bytes))].number;
  return found == 0 ? std::nullopt : std::optional{found - 1};
}

std::uint32_t ByteTable::add(std::string_view bytes) {
  if (2 * size() > slots_.size()) {
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      std::size_t slot = old.hash & (slots_.size() - 1);
      while (old.number != 0 && slots_[slot].number != 0) slot = (slot + 1) & (slots_.size() - 1);
      if (old.number != 0) slots_[slot] = old;
    }
  }
  const std::uint32_t hash = short_hash(bytes);
  Slot& slot = slots_[slot_of(bytes, hash)];
  if (slot.number == 0) {
    bytes_ += bytes;
    ends_.push_back(bytes_.size());
    slot = {static_cast<std::uint32_t>(size()), hash};
  }
  return slot.number - 1;
}

StateStore::StateStore(const World& world) : world_(&world), blank_(world.start()) {
  for (const BodyFigure& each : std::exchange(blank_.figures, {}))
    world.mirror(each.body, world.ruleset().first_figure(each.body), blank_);
  blank_.memory.clear();
}

template <class Self, class Number>
bool StateStore::make_key(Self& self, const State& state, std::string& key, Number&& number) {
  const std::optional<std::uint32_t> memory = number(self.memories_, state.memory);
  if (!memory) return false;
  put_small(key, std::uint64_t{*memory} * 4 + outcome_bits(state));
  return std::ranges::all_of(state.figures, [&](const BodyFigure& each) {
    const std::optional<std::uint32_t> found = number(self.figures_, StoredFigure(each).bytes());
    if (found) put_small(key, *found);
    return found.has_value();
  });
}

std::optional<std::uint32_t> StateStore::find(const State& state) const {
  std::string key;
  return make_key(*this, state, key,
                  [](const ByteTable& table, std::string_view bytes) { return table.find(bytes); })
             ? states_.find(key)
             : std::nullopt;
}

std::uint32_t StateStore::add(const State& state) {
  std::string key;
  make_key(*this, state, key, [](ByteTable& table, std::string_view bytes) { return table.add(bytes); });
  return states_.add(key);
}

BodyFigure StateStore::figure(std::uint32_t number) const {
  StoredFigure stored;
  std::memcpy(static_cast<void*>(&stored), figures_[number].data(), sizeof(stored));
  Figure figure = world_->ruleset().first_figure(stored.body);
  figure.position = stored.position;
  figure.size = stored.size;
  figure.gone = stored.gone != 0;
  return {stored.body, figure};
}

void StateStore::get(std::uint32_t number, State& state) const {
  std::string_view key = states_[number];
  state = blank_;
  const std::uint64_t rest = take_small(key);
  state.memory = memories_[static_cast<std::uint32_t>(rest / 4)];
  state.won = (rest & 2U) != 0;
  state.lost = (rest & 1U) != 0;
  while (!key.empty()) {
    const BodyFigure& each = state.figures.emplace_back(figure(static_cast<std::uint32_t>(take_small(key))));
    world_->mirror(each.body, each.figure, state);
  }
}

std::size_t StateStore::count_positions() const {
  std::vector<Word> of_figures;
  for (std::uint32_t number = 0; number < figures_.size(); ++number) {
    const auto [body, each] = figure(number);
    const StoredFigure place({body, {each.position}});
    of_figures.push_back(each.position == world_->ruleset().first_figure(body).position
                             ? 0
                             : std::hash<std::string_view>()(place.bytes()));
  }
  std::vector<Word> hashes(size());
  for (std::uint32_t number = 0; number < size(); ++number) {
    std::string_view key = states_[number];
    for (take_small(key); !key.empty();) hashes[number] += of_figures[take_small(key)];
  }
  std::ranges::sort(hashes);
  return static_cast<std::size_t>(std::unique(hashes.begin(), hashes.end()) - hashes.begin());
}

std::uint64_t state_hash(const State& state) {
  const std::hash<std::string_view> hash;
  Word all = mixed(hash(state.memory), outcome_bits(state));
  for (const BodyFigure& each : state.figures) all = mixed(all, hash(StoredFigure(each).bytes()));
  return all;
}

}  // namespace shadowbox
