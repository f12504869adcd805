#include <box2d/b2_dynamic_tree.h>

#include "tests/bench/broad_phase/contender.hpp"

namespace shadowbox {
namespace {

/// Box2D pads each box by 0.1 m, so the scale sets its margin. A power of two adds no rounding.
constexpr float pixels_a_metre = 64;

b2Vec2 metres(Vec2 point) {
  return {static_cast<float>(point.x) / pixels_a_metre, static_cast<float>(point.y) / pixels_a_metre};
}
b2AABB metres(const Box& box) { return {metres(box.min), metres(box.max)}; }

class Tree {
 public:
  explicit Tree(const std::vector<Box>& boxes) {
    for (const Box& box : boxes) proxies_.push_back(tree_.CreateProxy(metres(box), nullptr));
    numbers_.resize(2 * boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) numbers_.at(static_cast<std::size_t>(proxies_[i])) = i;
  }

  void move(std::size_t number, const Box& box, Vec2 velocity) {
    tree_.MoveProxy(proxies_[number], metres(box), metres(velocity));
  }

  template <class Visit>
  void search(const Box& area, Visit visit) const {
    struct Callback {
      bool QueryCallback(int32 proxy) {
        found(numbers[static_cast<std::size_t>(proxy)]);
        return true;
      }
      Visit& found;
      const std::vector<std::uint32_t>& numbers;
    } callback{visit, numbers_};
    tree_.Query(&callback, metres(area));
  }

 private:
  b2DynamicTree tree_;
  std::vector<int32> proxies_;
  std::vector<std::uint32_t> numbers_;  // By proxy.
};

/// One tree of fixed boxes and one of movers, each searched for every mover.
class Box2d : public Contender {
 public:
  explicit Box2d(const Workload& workload) : fixed_(workload.fixed), moving_(workload.moving) {}

  const BoxPairs& find_pairs(const Workload& workload) override {
    const std::vector<Box>& boxes = workload.moving;
    for (std::size_t i = 0; i < boxes.size(); ++i) moving_.move(i, boxes[i], workload.velocities[i]);
    pairs_.moving.clear();
    pairs_.fixed.clear();
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      moving_.search(boxes[i], [&](std::uint32_t other) {
        if (i < other && overlap(boxes[i], boxes[other])) pairs_.moving.push_back({i, other});
      });
      fixed_.search(boxes[i], [&](std::uint32_t other) {
        if (overlap(boxes[i], workload.fixed[other])) pairs_.fixed.push_back({i, other});
      });
    }
    return pairs_;
  }

 private:
  Tree fixed_;
  Tree moving_;
  BoxPairs pairs_;
};

const bool entered = enter<Box2d>("box2d");

}  // namespace
}  // namespace shadowbox
