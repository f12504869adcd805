// The rules of toy_game.cpp, so that a test can play them with no link.
#pragma once

#include <algorithm>

namespace toy {

/// A dash is longer than the gate and the hero together, so it tunnels. The well is too deep to jump out of.
struct State {
  static constexpr int side = 8, floor = 100, gate = 200, gate_width = 2, coin = 90, well = 40,
                       well_floor = 160, flag = 300;

  int x = 120, y = floor - side, fall = 0;
  bool has_coin = false;

  bool is_won() const { return x + side > flag; }

  void tick(bool left, bool right, bool jump, bool dash, int speed, int dash_speed) {
    const int least = 0;
    const int most = y + side > floor ? well - side : (x < gate && !has_coin ? gate - side : 400);
    const int wanted = std::max(x + (int{right} - int{left}) * (dash ? dash_speed : speed), least);
    const bool clears_gate = y + side <= floor && wanted >= gate + gate_width;
    if (x > gate && !has_coin && wanted < gate + gate_width) {
      x = gate + gate_width;
    } else {
      x = clears_gate ? wanted : std::min(wanted, most);
    }
    const int ground = (x + side <= well ? well_floor : floor) - side;
    fall = jump && y == ground ? -5 : std::min(fall + 1, 4);
    y = std::min(y + fall, ground);
    has_coin = has_coin || (x < coin + 4 && x + side > coin && y + side > floor - 4);
  }
};

}  // namespace toy
