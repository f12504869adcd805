#pragma once

#include "core/run/simulation.hpp"
#include "core/sim/state_code.hpp"
#include "core/sim/ticker.hpp"
#include "core/sources/built_in/pixel_snapshot.hpp"

namespace shadowbox {

/// A scene under `classic`, `swept` or `platformer`.
class BuiltInGame final : public Simulation {
 public:
  explicit BuiltInGame(std::shared_ptr<const World> world);

  std::unique_ptr<Simulation> fresh() const override { return std::make_unique<BuiltInGame>(now_.world); }
  Abilities abilities() const override;
  const RefusedTick* start_failure() const override { return failure_ ? &*failure_ : nullptr; }
  const Snapshot& now() const override { return now_; }
  void start() override;
  void step(Keys keys, TickLog* log) override;
  void save(std::string& bytes) const override;
  void load(std::string_view bytes) override;
  void go_on_from(const Snapshot& old, const RunEdit& edit) override;

  // In built_in_search.cpp.
  void save_key(std::string& key) override;
  void load_key(std::string_view key) override;
  KeySets keys_worth_trying() const override;
  KeySets keys_still_due(KeySets due, KeySet played, const TickLog& log) const override;
  KeySets likely_keys(std::int32_t cell) const override;
  Situation situation(std::int32_t cell) const override;
  std::uint64_t motion_hash() const override;
  bool may_keep_moving() const override;

 private:
  /// What only a search needs.
  struct Coding {
    explicit Coding(const World& world);

    StateCoder coder;
    std::vector<Word> code;
    State simplified;
    bool gathers_speed;
    /// Of each team.
    std::vector<Box> envelopes;
    /// As `State::taken`: the pickups that something needs.
    std::vector<Word> needed;
  };

  const World& world() const { return *now_.world; }
  Coding& coding() const;
  /// After any change to the state but a tick's.
  void take_state();
  void take_places(const Snapshot& old);

  PixelSnapshot now_;
  std::optional<RefusedTick> failure_;
  Ticker ticker_;
  /// The ticker knows where the movers are.
  bool is_in_step_ = false;
  mutable std::optional<Coding> coding_;
};

}  // namespace shadowbox
