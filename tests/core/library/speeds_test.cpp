#include <gtest/gtest.h>
#include <cmath>
#include <shadowbox/game.hpp>

#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

template <class AnyRules>
constexpr bool takes_a_bare_step = requires(AnyRules rules) {
  rules.step = 250;
}
|| requires(AnyRules rules) {
  rules.step = {250};
}
|| requires(AnyRules rules) { rules.step / 100; }
|| requires { AnyRules{Model::swept, 250}; };
template <class AnyBody>
constexpr bool takes_a_bare_velocity = requires(AnyBody body) {
  body.velocity = {100, 0};
}
|| requires(AnyBody body) { body.velocity = Vec2{100, 0}; }
|| requires(AnyBody body) { body.velocity.x = 100; };

TEST(Speeds, ABareNumberDoesNotCompile) {
  EXPECT_FALSE(takes_a_bare_step<Rules>);
  EXPECT_FALSE(takes_a_bare_velocity<Body>);
}

TEST(Speeds, PixelsAreRoundedToFourDecimalsAndWhatIsNoNumberIsRefused) {
  EXPECT_EQ(TickSpeed::from_pixels(1.2345).fine(), 12'345);
  EXPECT_EQ(TickSpeed::from_pixels(0.29).fine(), 2900);
  EXPECT_EQ(TickSpeed::from_pixels(-0.00016).fine(), -2);
  Scene scene = demo_scene();
  scene.rules.step = TickSpeed::from_pixels(std::nan(""));
  EXPECT_FALSE(Game::start(scene));
}

}  // namespace
}  // namespace shadowbox
