#include "core/run/comparison.hpp"

#include <fmt/format.h>
#include <unordered_map>

#include "core/run/pair_words.hpp"

namespace shadowbox {

Comparison::Comparison(const World& first, const World& second, bool wants_all, double tolerance)
    : tolerance_(tolerance) {
  // A recorded body comes after any of its name in the scene under it, and stands for that.
  std::array<std::unordered_map<std::string_view, BodyIndex>, 2> named;
  for (BodyIndex body = 0; body < first.scene().bodies.size(); ++body) named[0][first.body(body).name] = body;
  for (BodyIndex body = 0; body < second.scene().bodies.size(); ++body)
    named[1][second.body(body).name] = body;
  for (const auto& [name, body] : named[0]) {
    const auto other = named[1].extract(name);
    if (other) ++shared_;
    if (other || wants_all) {
      pairs_.emplace_back(body, other ? other.mapped() : no_body);
    } else {
      unmatched_[0].push_back(body);
    }
  }
  for (const auto& [name, body] : named[1]) {
    if (wants_all) {
      pairs_.emplace_back(no_body, body);
    } else {
      unmatched_[1].push_back(body);
    }
  }
  std::ranges::sort(pairs_);
  for (std::vector<BodyIndex>& bodies : unmatched_) std::ranges::sort(bodies);
}

void Comparison::pair_players(const World& first, const World& second) {
  if (std::ranges::count(unmatched_[0], first.player()) == 0 ||
      std::ranges::count(unmatched_[1], second.player()) == 0)
    return;
  std::erase(unmatched_[0], first.player());
  std::erase(unmatched_[1], second.player());
  pairs_.insert(pairs_.begin(), {first.player(), second.player()});
  ++shared_;
}

std::vector<std::string> Comparison::differences(const Snapshot& first, const Snapshot& second) const {
  const auto differs = [&](Point p, Point q) {
    return std::max(std::abs(p.x - q.x), std::abs(p.y - q.y)) > tolerance_;
  };
  const auto text = [](Point point) {
    return fmt::format("({}, {})", real_text(point.x), real_text(point.y));
  };
  std::vector<std::string> found;
  for (const auto& [a, b] : pairs_) {
    const bool in_first = a != no_body && !first.is_gone(a);
    const bool in_second = b != no_body && !second.is_gone(b);
    if (!in_first && !in_second) continue;
    const std::string& name = in_first ? first.world->body(a).name : second.world->body(b).name;
    if (in_first != in_second) {
      found.push_back(fmt::format("{} is there only in the {}", name, in_first ? "first" : "second"));
      continue;
    }
    const Rect one = first.bounds(a);
    const Rect other = second.bounds(b);
    if (differs(one.min, other.min))
      found.push_back(fmt::format("{} is at {} instead of {}", name, text(other.min), text(one.min)));
    const bool is_turned = length(one.size() - first.size(a)) + length(other.size() - second.size(b)) > 1e-6;
    const Point size = is_turned ? one.size() : first.size(a);
    const Point other_size = is_turned ? other.size() : second.size(b);
    if (differs(size, other_size))
      found.push_back(fmt::format("{} has the size {} instead of {}", name, text(other_size), text(size)));
  }
  return found;
}

BodyIndex namesake_in(const World& other, const World& world, BodyIndex body) {
  const std::vector<Body>& bodies = other.scene().bodies;
  if (body == no_body || (body < bodies.size() && bodies[body].name == world.body(body).name)) return body;
  const auto found = std::ranges::find(bodies, world.body(body).name, &Body::name);
  return found == bodies.end() ? no_body : static_cast<BodyIndex>(found - bodies.begin());
}

}  // namespace shadowbox
