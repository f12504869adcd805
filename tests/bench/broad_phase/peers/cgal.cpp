#include <CGAL/box_intersection_d.h>

#include "tests/bench/broad_phase/contender.hpp"

namespace shadowbox {
namespace {

/// The smallest box that CGAL takes. It sweeps along dimension 0.
struct CgalBox {
  using NT = std::int32_t;
  using ID = std::uint32_t;
  static int dimension() { return 2; }
  NT min_coord(int d) const { return min[d]; }
  NT max_coord(int d) const { return max[d]; }
  ID id() const { return number; }

  NT min[2];
  NT max[2];
  ID number;
};

/// The size at which CGAL stops dividing and scans. A column is best as one scan.
std::ptrdiff_t best_cutoff(BoxLayout layout) {
  if (layout == BoxLayout::column) return PTRDIFF_MAX;
  return layout == BoxLayout::uniform || layout == BoxLayout::walls ? 1000 : 300;
}

class Cgal : public Contender {
 public:
  explicit Cgal(const Workload& workload)
      : along_y_(workload.layout == BoxLayout::column), cutoff_(best_cutoff(workload.layout)) {
    ID number = 0;
    for (const Box& box : workload.moving) moving_.push_back(converted(box, number++));
    for (const Box& box : workload.fixed) fixed_.push_back(converted(box, number++));
  }

  const BoxPairs& find_pairs(const Workload& workload) override {
    pairs_.moving.clear();
    pairs_.fixed.clear();
    // CGAL reorders the boxes, and starts faster from the order that it left.
    for (CgalBox& box : moving_) box = converted(workload.moving[box.number], box.number);
    constexpr auto half_open = CGAL::Box_intersection_d::HALF_OPEN;
    CGAL::box_self_intersection_d(
        moving_.begin(), moving_.end(),
        [&](const CgalBox& a, const CgalBox& b) {
          pairs_.moving.push_back({a.number, b.number});
        },
        cutoff_, half_open);
    const auto first_fixed = static_cast<ID>(moving_.size());
    CGAL::box_intersection_d(
        moving_.begin(), moving_.end(), fixed_.begin(), fixed_.end(),
        [&](const CgalBox& a, const CgalBox& b) {
          pairs_.fixed.push_back({a.number, b.number - first_fixed});
        },
        cutoff_, half_open);
    return pairs_;
  }

 private:
  using ID = CgalBox::ID;

  CgalBox converted(const Box& box, ID number) const {
    if (along_y_) return {{box.min.y, box.min.x}, {box.max.y, box.max.x}, number};
    return {{box.min.x, box.min.y}, {box.max.x, box.max.y}, number};
  }

  bool along_y_;
  std::ptrdiff_t cutoff_;
  std::vector<CgalBox> moving_;
  std::vector<CgalBox> fixed_;
  BoxPairs pairs_;
};

const bool entered = enter<Cgal>("cgal");

}  // namespace
}  // namespace shadowbox
