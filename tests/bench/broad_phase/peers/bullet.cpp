#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "tests/bench/broad_phase/contender.hpp"

namespace shadowbox {
namespace {

/// Rounding to float keeps order, and Bullet counts touching as overlap, so no pair is lost.
btDbvtVolume volume(const Box& box) {
  const auto corner = [](Vec2 point, btScalar z) {
    return btVector3(static_cast<btScalar>(point.x), static_cast<btScalar>(point.y), z);
  };
  return btDbvtVolume::FromMM(corner(box.min, 0), corner(box.max, 0));
}

/// Keeps the candidates that really overlap.
struct Collector : btDbvt::ICollide {
  Collector(const std::vector<Box>& a, const std::vector<Box>& b, std::vector<BoxPair>& found)
      : firsts(a), seconds(b), pairs(found) {}

  using ICollide::Process;
  void Process(const btDbvtNode* a, const btDbvtNode* b) override {
    const BoxPair pair{static_cast<std::uint32_t>(a->dataAsInt), static_cast<std::uint32_t>(b->dataAsInt)};
    if (overlap(firsts[pair.first], seconds[pair.second])) pairs.push_back(pair);
  }

  const std::vector<Box>& firsts;
  const std::vector<Box>& seconds;
  std::vector<BoxPair>& pairs;
};

/// One tree of fixed boxes and one of movers, collided tree against tree.
class Bullet : public Contender {
 public:
  explicit Bullet(const Workload& workload) : frames_ahead_(workload.layout == BoxLayout::tiles ? 2 : 8) {
    fill(fixed_, workload.fixed);
    leaves_ = fill(moving_, workload.moving);
  }

  const BoxPairs& find_pairs(const Workload& workload) override {
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      btDbvtVolume now = volume(workload.moving[i]);
      const Vec2 ahead = workload.velocities[i] * frames_ahead_;
      moving_.update(leaves_[i], now,
                     btVector3(static_cast<btScalar>(ahead.x), static_cast<btScalar>(ahead.y), 0));
    }
    moving_.optimizeIncremental(1);
    pairs_.moving.clear();
    pairs_.fixed.clear();
    Collector among_moving(workload.moving, workload.moving, pairs_.moving);
    moving_.collideTTpersistentStack(moving_.m_root, moving_.m_root, among_moving);
    Collector with_fixed(workload.moving, workload.fixed, pairs_.fixed);
    moving_.collideTTpersistentStack(moving_.m_root, fixed_.m_root, with_fixed);
    return pairs_;
  }

 private:
  static std::vector<btDbvtNode*> fill(btDbvt& tree, const std::vector<Box>& boxes) {
    std::vector<btDbvtNode*> leaves;
    for (const Box& box : boxes) {
      btDbvtNode* leaf = tree.insert(volume(box), nullptr);
      leaf->dataAsInt = static_cast<int>(leaves.size());
      leaves.push_back(leaf);
    }
    tree.optimizeTopDown();
    return leaves;
  }

  std::int32_t frames_ahead_;  // How far a leaf is padded along its velocity.
  btDbvt fixed_;
  btDbvt moving_;
  std::vector<btDbvtNode*> leaves_;
  BoxPairs pairs_;
};

const bool entered = enter<Bullet>("bullet");

}  // namespace
}  // namespace shadowbox
