#include "editor/debugger/trail.hpp"
#include "tests/support/scenes.hpp"

#include <gmock/gmock.h>

#include <memory>

namespace shadowbox {
namespace {

/// A run that is only rows, as a recording is: the player is at ten times the tick, and every third has a
/// fault.
class Rows final : public RunReader {
 public:
  Tick length() const override { return 100; }
  Tick computed() const override { return 100; }
  void compute_to(Tick /*tick*/) override {}
  EventMask events(Tick tick) const override {
    return tick > 0 && tick % 3 == 0 ? mask_of(EventKind::escape) : 0;
  }
  Keys keys(Tick /*tick*/) const override { return {}; }
  Abilities abilities() const override { return {}; }
  bool won(Tick /*tick*/) const override { return false; }
  bool lost(Tick /*tick*/) const override { return false; }
  std::uint64_t digest(Tick tick) const override { return tick; }
  std::size_t faults_until(Tick tick) const override { return tick / 3; }

  SnapshotPtr at(Tick tick) override {
    const auto snapshot = std::make_shared<PixelSnapshot>(world_);
    snapshot->tick = tick;
    snapshot->state.movers[0].position.x = static_cast<std::int32_t>(tick) * 10;
    return snapshot;
  }
  TickRecord record(Tick tick) override { return {at(tick - 1), {}, at(tick), {.phases = {{}, {}}}}; }
  std::vector<Event> faults_on(Tick tick) override {
    return std::vector<Event>(events(tick) != 0 ? 1 : 0, {EventKind::escape});
  }

 private:
  std::shared_ptr<const World> world_ = std::make_shared<const World>(demo_scene());
};

TEST(Cursor, ReadsARunThatIsNotPlayed) {
  Rows rows;
  Cursor cursor(rows);
  cursor.seek(50);
  EXPECT_EQ(position_of(cursor.now(), "player").x, 500);
  cursor.seek(50, 0);
  EXPECT_EQ(position_of(cursor.now(), "player").x, 490);
  std::vector<Tick> faulty;
  for (const Fault& fault : cursor.recent_faults(3, 1)) faulty.push_back(fault.tick);
  EXPECT_THAT(faulty, testing::ElementsAre(45, 42, 39));
  Trail trail;
  trail.follow(cursor, {0}, 0, 100, 60);
  EXPECT_EQ(trail.box(100, 0).min.x, 1000);
}

}  // namespace
}  // namespace shadowbox
