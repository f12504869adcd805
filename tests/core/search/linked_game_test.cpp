// A real process over a real socket. The judge is the same game's rules, played here with no link.
#include <gmock/gmock.h>

#include "core/io/key_script.hpp"
#include "core/search/hunt/hunt.hpp"
#include "core/sources/link/linked_run.hpp"
#include "tests/games/toy.hpp"
#include "tests/games/toy_link.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct ToyPlay {
  toy::State state;
  bool has_tunnelled = false;

  void step(Keys keys, int speed = 2, int dash = 12) {
    const toy::State old = state;
    if (!old.is_won()) state.tick(keys.left, keys.right, keys.jump, keys.action, speed, dash);
    has_tunnelled = !state.has_coin && old.x < toy::State::gate && state.x > toy::State::gate;
  }
  Point place() const { return {static_cast<double>(state.x), static_cast<double>(state.y)}; }
};

ToyPlay toy_after(std::span<const Keys> keys, int dash = 12) {
  ToyPlay play;
  for (const Keys held : keys) play.step(held, 2, dash);
  return play;
}

Keys toy_keys(Random& random) {
  return {.left = random.one_in(4),
          .right = !random.one_in(3),
          .jump = random.one_in(3),
          .action = random.one_in(3)};
}

Point hero_in(const Snapshot& now) { return now.bounds(now.world->player()).min; }

std::string refusal_of(const std::function<void()>& work) try {
  work();
  return "none";
} catch (const RefusedTick& refused) {
  return refused.what();
}

TEST(LinkedGames, StepSaveLoadAndStartInAnyOrderAsTheRulesDo) {
  for (const char* mode : {"", "saves"}) {
    Random random(7);
    const std::array games{link_toy(mode), link_toy(mode)};
    std::array<ToyPlay, 2> truths;
    std::vector<std::pair<std::string, ToyPlay>> saved;
    std::size_t tunnels = 0;
    for (int act = 0; act < 1500; ++act) {
      const std::size_t which = random.below(2);
      LinkedGame& game = *games[which];
      ToyPlay& truth = truths[which];
      std::vector<Keys> keys(1 + random.below(12));
      for (Keys& held : keys) held = toy_keys(random);
      game.foresee(keys);
      const std::size_t played = random.one_in(4) ? random.below(keys.size()) : keys.size();
      TickLog log;
      for (const Keys held : std::span(keys).first(played)) {
        game.step(held, &log);
        truth.step(held);
        ASSERT_EQ(hero_in(game.now()), truth.place()) << mode << act;
        ASSERT_EQ(game.now().won, truth.state.is_won()) << mode << act;
        ASSERT_EQ(game.now().pickups_taken(), truth.state.has_coin ? 1 : 0) << mode << act;
        ASSERT_EQ(std::ranges::count(log.events, EventKind::tunnel, &Event::kind),
                  truth.has_tunnelled ? 1 : 0)
            << mode << act;
        tunnels += truth.has_tunnelled ? 1 : 0;
      }
      if (played == keys.size()) game.save(saved.emplace_back("", truth).first);
      if (saved.empty() || random.one_in(8)) {
        game.start();
        truth = {};
      } else if (played < keys.size() || random.one_in(2)) {
        const auto& [bytes, then] = saved[random.below(saved.size())];
        game.load(bytes);
        truth = then;
      }
      ASSERT_EQ(hero_in(game.now()), truth.place()) << mode << act;
    }
    EXPECT_GT(tunnels, 10);
  }
}

TEST(LinkedGameThreads, TheWindowsRunFollowsAnyCutsAndTuning) {
  for (const char* mode : {"", "saves"}) {
    Random random(11);
    LinkedRun run(toy_request(mode));
    for (int act = 0; act < 150; ++act) {
      const Tick some_tick = random.below(run.plan().keys.size() + 1);
      if (random.one_in(3))
        run.cut(some_tick);
      else if (random.one_in(3))
        run.set(some_tick, "speed", random.between(0, 3));
      for (int i = random.between(0, 90); i > 0; --i)
        run.append({.left = random.one_in(2), .right = random.one_in(2), .jump = random.one_in(3)});
      run.show(random.below(run.plan().keys.size() + 1));
      if (random.one_in(2)) continue;  // The next change comes while the game is still at work.
      run.append({});
      while (!run.is_connected() || run.computed() < run.length()) {
        if (run.has_news()) run.take_news();
        run.compute_to(max_ticks);
        ASSERT_FALSE(run.failure()) << run.failure()->message;
      }
      ToyPlay truth;
      for (Tick tick = 0; tick < run.length(); ++tick) {
        const ParameterValues values = run.values_after(tick);
        truth.step(run.plan().keys[tick],
                   values.contains("speed") ? static_cast<int>(values.at("speed")) : 2);
        ASSERT_EQ(hero_in(*run.at(tick + 1)), truth.place()) << mode << act << ' ' << tick;
      }
      ASSERT_EQ(run.warning(), "");
    }
  }
}

TEST(LinkedGameThreads, AHuntsWinAndFaultHappenInTheRulesThemselves) {
  for (const char* mode : {"", "saves"}) {
    const HuntReport faulty = hunt(link_toy(mode), {.threads = 2}, {.seconds = 200, .wants_one_fault = true});
    const HuntReport::Fault& fault = faulty.faults.at(0);
    EXPECT_EQ(fault.example.kind, EventKind::tunnel);
    EXPECT_TRUE(toy_after(fault.example.keys).has_tunnelled);
    EXPECT_THAT(fault.text, AllOf(HasSubstr("hero"), HasSubstr("gate")));

    const HuntReport mended =
        hunt(link_toy(mode, {{"dash", 4}}), {.threads = 2}, {.seconds = 200, .required = {Requirement::win}});
    EXPECT_THAT(mended.faults, IsEmpty());
    EXPECT_TRUE(toy_after(mended.win.value().keys, 4).state.is_won());
    EXPECT_THAT(mended.taken, ElementsAre("coin"));
  }
}

TEST(LinkedGames, AGameThatMisbehavesIsNamedWithTheKeysThatLedThere) {
  const auto walk = [](const char* mode) {
    return refusal_of([&] {
      const auto game = link_toy(mode);
      for (int tick = 0; tick < 30; ++tick) game->step({.right = true}, nullptr);
    });
  };
  EXPECT_EQ(walk("exits"), "the game exited with status 7 (on tick 16 of the keys \"R*16\")");
  EXPECT_THAT(walk("babbles"), AllOf(HasSubstr("bodies[0]"), HasSubstr("R*16")));
  EXPECT_THAT(refusal_of([] { hunt(link_toy("drifts"), {.threads = 1}, {.seconds = 200}); }),
              AllOf(HasSubstr("is not deterministic"), HasSubstr("tick"), HasSubstr("hero")));
  EXPECT_THAT(refusal_of([] { Connection::open({{"no-such-game"}}); }), HasSubstr("cannot be started"));
}

TEST(LinkedGames, ACommandIsTheSameWordsOnceItIsWrittenAndRead) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> words(1 + random.below(3));
    for (std::string& word : words) {
      while (!random.one_in(4)) word += "a \"'\\$;"[random.below(7)];
    }
    ASSERT_EQ(must(command_words(command_line(words))), words);
  }
  EXPECT_THAT(must(command_words(R"("C:\My Games\love.exe" $HOME)")),
              ElementsAre(R"(C:\My Games\love.exe)", "$HOME"));
}

}  // namespace
}  // namespace shadowbox
