#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace shadowbox {

/// Of numbered places and the moves between them: which lead on to one that is marked.
class WaysOn {
 public:
  explicit WaysOn(std::size_t places) : leads_on_(places), last_into_(places) {}

  bool leads_on(std::uint32_t place) const { return leads_on_[place]; }
  bool all_lead_on() const { return marked_ == leads_on_.size(); }

  void add_move(std::uint32_t from, std::uint32_t to) {
    if (leads_on_[to]) return mark(from);
    moves_.push_back({from, last_into_[to]});
    last_into_[to] = static_cast<std::uint32_t>(moves_.size() - 1);
  }

  void mark(std::uint32_t place) {
    for (due_.push_back(place); !due_.empty();) {
      const std::uint32_t next = due_.back();
      due_.pop_back();
      if (leads_on_[next]) continue;
      leads_on_[next] = true;
      ++marked_;
      for (std::uint32_t move = last_into_[next]; move != 0; move = moves_[move].earlier)
        due_.push_back(moves_[move].from);
    }
  }

 private:
  /// The moves into one place are chained. Move 0 ends each chain.
  struct Link {
    std::uint32_t from = 0;
    std::uint32_t earlier = 0;
  };

  std::vector<bool> leads_on_;
  std::size_t marked_ = 0;
  std::vector<std::uint32_t> last_into_;
  std::vector<Link> moves_{Link{}};
  std::vector<std::uint32_t> due_;
};

}  // namespace shadowbox
