// A test for each row of "Why the proof holds" in docs/checking.md.

#include <fmt/format.h>

#include "core/io/scene_file.hpp"
#include "tests/core/search/aimed_scenes.hpp"
#include "tests/core/search/mistaken_rules.hpp"
#include "tests/core/search/small_scenes.hpp"
#include "tests/support/naive_search.hpp"

namespace shadowbox {
namespace {

std::map<EventKind, std::size_t> ticks_of_examples(const Findings& findings) {
  std::map<EventKind, std::size_t> ticks;
  for (const Example& fault : findings.faults) ticks[fault.kind] = fault.keys.size();
  if (findings.win) ticks[EventKind::win] = findings.win->keys.size();
  return ticks;
}

/// Whether all that a search claims is true, however little that is.
bool claims_are_true(const Findings& found, const NaiveFindings& truth) {
  const auto win = truth.ticks.find(EventKind::win);
  if (win != truth.ticks.end()) {
    const bool is_shortest = found.win && found.win->shortest;
    if (is_shortest ? found.win->keys.size() != win->second
                    : found.has_no_win || (win->second > 0 && found.depth >= win->second))
      return false;
  }
  return !(found.has_no_dead_end && truth.ticks_to_dead_end) &&
         (!found.knows_pickups() || found.reached == truth.reached);
}

/// The first answer in which a search differs from the naive one. Empty if there is none.
std::string first_wrong_answer(const World& world, const NaiveFindings& truth, std::size_t few_states) try {
  const Budget whole{.states = 20'000, .threads = 1};
  const Findings checked = check(world, whole);
  if (!checked.complete() || checked.positions != truth.positions) return "positions";
  if (ticks_of_examples(checked) != truth.ticks || !checked.solvable()) return "faults or the win";
  if (!checked.knows_dead_ends() || (checked.dead_end ? std::optional{checked.dead_end->keys.size()}
                                                      : std::nullopt) != truth.ticks_to_dead_end)
    return "dead ends";
  if (!checked.knows_pickups() || checked.reached != truth.reached) return "pickups";
  const Findings in_full = search_whole_states(world, Aim::everything, whole);
  if (in_full.positions != truth.positions || ticks_of_examples(in_full) != truth.ticks)
    return "the slower search";
  const Findings solved = solve(world, whole);
  if (solved.solvable() != checked.solvable() ||
      (solved.win && solved.win->keys.size() != checked.win->keys.size()))
    return "solve";
  return claims_are_true(check(world, {.states = few_states, .threads = 1}), truth)
             ? ""
             : "a check that stops short";
} catch (const FalseExample& error) {
  return error.what();
}

struct Shortcut {
  Scene (*generate)(Random&) = nullptr;
  unsigned scenes = 40;
  Thoroughness naive = Thoroughness::usual;
};

/// Holds the searches to the naive one on a shortcut's scenes. The same comparison, on the same scenes, must
/// fail with each of the mistakes.
void hold_to_naive_search(const Shortcut& shortcut, std::vector<Mistake> mistakes = {}) {
  constexpr std::size_t most_states = 2500;
  const char* asked = std::getenv("SHADOWBOX_SEARCH_SEEDS");
  const std::size_t scenes = asked != nullptr ? std::stoul(asked) : shortcut.scenes;
  std::size_t compared = 0;
  for (unsigned seed = 0; seed < scenes; ++seed) {
    Random random(seed);
    const Scene scene = shortcut.generate(random);
    const std::size_t few_states = 2 + random.below(24);
    const World world(scene);
    const auto truth = search_naively(world, most_states, shortcut.naive);
    if (!truth) continue;
    ++compared;
    ASSERT_EQ(first_wrong_answer(world, *truth, few_states), "") << "seed " << seed << '\n'
                                                                 << scene_json(scene);
    std::erase_if(mistakes, [&](const Mistake& mistake) {
      const MistakenRules rules(scene.rules.model, mistake);
      const World mistaken(scene, &rules);
      const auto its_truth = mistake.reads ? search_naively(mistaken, most_states, shortcut.naive) : truth;
      return its_truth && !first_wrong_answer(mistaken, *its_truth, few_states).empty();
    });
  }
  EXPECT_GE(compared, scenes * 3 / 4);
  for (const Mistake& mistake : mistakes) ADD_FAILURE() << "no scene shows this mistake: " << mistake.name;
}

/// The key sets below 32 for which `holds(keys)`.
KeySets key_sets_where(bool (*holds)(Keys)) {
  KeySets sets = 0;
  for (KeySet set = 0; set < key_sets; ++set) sets |= holds(keys_in(set)) ? only(set) : 0;
  return sets;
}

TEST(Shortcuts, FramesAndFacingDoNotMatterUnderSweptOrPlatformer) {
  hold_to_naive_search(
      {turning_scene, 12, Thoroughness::whole_states},
      {{"a rule reads facing",
        [](const State& state, Keys keys) { return state.facing == Facing::left ? Keys{} : keys; }},
       {"a rule reads a frame",
        [](const State& state, Keys keys) { return state.movers[0].frame != 0 ? Keys{} : keys; }}});
}

TEST(Shortcuts, FacingUnderClassicMattersOnlyInAPushableOrOutsideTheField) {
  hold_to_naive_search(
      {unsettled_scene},
      {{.name = "facing is never kept", .merges = [](const World&, State& state) { state.facing = {}; }},
       {.name = "no key is never tried", .skips = [](const World&) { return only(0); }}});
}

TEST(Shortcuts, OnlyZeroAndOneAreTheSameInTheCounters) {
  const auto drops_last_coyote_tick = [](const World&, State& state) {
    if (state.controller.ground == 2) state.controller.ground = 1;
  };
  const auto is_always_asked = [](const World& world, State& state) {
    if (world.rules().jump_buffer > 0) state.controller.asked = std::max(state.controller.asked, 2);
  };
  hold_to_naive_search({ledge_scene, 25},
                       {{.name = "2 is 1 in the ground counter", .merges = drops_last_coyote_tick},
                        {.name = "1 is 2 in the asked counter", .merges = is_always_asked}});
}

TEST(Shortcuts, AHeldJumpMattersOnlyToRulesThatReadAPress) {
  hold_to_naive_search({pressing_scene, 60},
                       {{.name = "it is never kept",
                         .merges = [](const World&, State& state) { state.controller.jump_held = false; }}});
}

TEST(Shortcuts, ASpringsLaunchMattersOnlyWhileThePlayerRises) {
  hold_to_naive_search({spring_scene, 20},
                       {{.name = "it is never kept",
                         .merges = [](const World&, State& state) { state.controller.sprung = false; }}});
}

TEST(Shortcuts, WholeRoundsOfAllThePathsRepeat) {
  const auto halves_the_round = [](const World& world, State& state) {
    world.parts().set_clock(state, state.clock % std::max<std::int64_t>(world.parts().period() / 2, 1));
  };
  hold_to_naive_search({rounds_scene, 20}, {{.name = "half a round repeats", .merges = halves_the_round}});
  // The naive search has the tick's own clock, so that is held to a count of ticks that never starts again.
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const World world(rounds_scene(random));
    State state = world.start();
    for (std::int64_t ticks = 0; ticks < 100; ++ticks) {
      world.parts().set_clock(state, ticks);
      for (std::size_t i = 0; i < state.offsets.size(); ++i) {
        const Team& team = world.parts().teams()[i];
        ASSERT_EQ(state.offsets[i], team.route.offset_after(ticks, team.speed)) << "seed " << seed;
      }
    }
  }
}

TEST(Shortcuts, ATeamThatNothingComesNearActsOnNothing) { hold_to_naive_search({teams_scene, 90}); }

TEST(Shortcuts, OnlyThePickupsThatSomethingNeedsAreState) {
  const auto forgets_one = [](const World&, State& state) { state.set_taken(0, false); };
  hold_to_naive_search({door_scene}, {{.name = "a needed pickup is forgotten", .merges = forgets_one}});
}

TEST(Shortcuts, PickupsThatOnlyGoalsNeedChangeNoPosition) { hold_to_naive_search({waiting_goal_scene, 80}); }

TEST(Shortcuts, NothingFollowsALoss) {
  hold_to_naive_search({losing_scene}, {{.name = "a loss is forgotten",
                                         .merges = [](const World&, State& state) { state.lost = false; }}});
}

TEST(Shortcuts, KeysThatAreNotTriedActAsOthersDo) {
  const auto down_without_ladders = [](const World& world) {
    return world.parts().has_ladders() ? 0 : key_sets_where([](Keys keys) { return keys.down; });
  };
  const auto up_with_down = [](const World&) {
    return key_sets_where([](Keys keys) { return keys.up && keys.down; });
  };
  hold_to_naive_search({ladder_scene, 25, Thoroughness::every_key},
                       {{.name = "Down is not tried for drop_through", .skips = down_without_ladders},
                        {.name = "Up with Down is not tried", .skips = up_with_down}});
  hold_to_naive_search(
      {turning_scene, 10, Thoroughness::every_key},
      {{"a rule reads K", [](const State&, Keys keys) { return keys.action ? keys : Keys{}; }},
       {"opposite keys do not cancel", [](const State&, Keys keys) {
          return keys.left && keys.right ? Keys{.left = true} : keys.without({.left = true});
        }}});
}

TEST(Shortcuts, JumpIsAKeyOfItsOwnOnlyWhereThereAreLadders) {
  const auto jump = [](const World&) { return key_sets_where([](Keys keys) { return keys.jump; }); };
  hold_to_naive_search({ladder_scene, 15, Thoroughness::every_key},
                       {{.name = "J is never tried", .skips = jump}});
}

TEST(Shortcuts, KeysAfterTheFirstUnderClassicMatterOnlyToBackingOff) {
  hold_to_naive_search({backing_off_scene, 25, Thoroughness::every_key},
                       {{.name = "they are never tried",
                         .still_tries = [](KeySets due, KeySet, const State&) { return due; }}});
}

TEST(Shortcuts, UpIsSkippedOnlyWhereNothingReadsIt) {
  const auto up_to = [](std::int32_t ground) {
    return [ground](KeySets due, KeySet played, const State& after) {
      return !keys_in(played).up && after.controller.ground <= ground ? due & ~only(played + 1U) : due;
    };
  };
  hold_to_naive_search({pressing_scene, 15},
                       {{.name = "it is skipped whatever the rules", .still_tries = up_to(0)}});
  hold_to_naive_search({ladder_scene, 15});
  hold_to_naive_search({ledge_scene, 10},
                       {{.name = "it is skipped at a count of 1", .still_tries = up_to(1)}});
}

TEST(Shortcuts, NoKeyIsSkippedOnlyWhenItsTickChangesNothing) {
  const auto skipped_if = [](bool (*holds)(const World&)) {
    return [holds](const World& world) { return holds(world) ? only(0) : 0; };
  };
  hold_to_naive_search(
      {waiting_scene},
      {{.name = "though a body drifts",
        .skips = skipped_if([](const World& world) { return !world.drifters().empty(); })},
       {.name = "though a body travels",
        .skips = skipped_if([](const World& world) { return !world.parts().teams().empty(); })},
       {.name = "though a body can be touched",
        .skips = skipped_if([](const World& world) { return world.minds_touching(); })},
       {.name = "though the player has a carry",
        .skips = skipped_if([](const World& world) { return world.rules().step.fine() % fine_pixel != 0; })},
       {.name = "though the player has inertia",
        .skips = skipped_if([](const World& world) { return world.rules().deceleration.has_value(); })}});
}

TEST(Shortcuts, OnlyIdenticalPushablesThatDoNotMoveByThemselvesAreTwins) {
  hold_to_naive_search({twins_scene, 60}, {{.name = "balls with rules are twins", .has_twins_always = true}});
}

TEST(Shortcuts, NoWinFollowsADeadCrate) {
  hold_to_naive_search({puzzle_scene, 150},
                       {{.name = "two crates are never pushed at once", .puzzle_cell = aimed_cell}});
}

TEST(Shortcuts, ARememberedTickHoldsWhereverTheHalvesKeepApart) {
  hold_to_naive_search({passing_scene, 150});
}

}  // namespace
}  // namespace shadowbox
