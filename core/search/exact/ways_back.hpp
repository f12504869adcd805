#pragma once

#include "core/search/exact/state_graph.hpp"
#include "core/search/findings.hpp"
#include "core/search/reach.hpp"

namespace shadowbox {

/// Follows a graph's ticks backward. It holds for as long as the graph stays as it is.
class WaysBack {
 public:
  /// `poll` is called every so often, and may throw.
  WaysBack(const StateGraph& graph, std::function<void()> poll);

  /// The states of a shortest way, the start first.
  std::vector<Place> way_to(Place end) const;
  std::vector<Keys> keys_along(std::span<const Place> way) const;

  /// The graph must be whole, and have a win. A recorder is told where bodies are in dead ends and out of
  /// them.
  std::optional<DeadEnd> find_dead_end(ReachRecorder* reach) const;

 private:
  /// Lists, one after another, and where each starts.
  template <class Item>
  struct Lists {
    std::span<const Item> of(std::size_t list) const {
      return {items.data() + starts[list], items.data() + starts[list + 1]};
    }

    std::vector<std::uint32_t> starts;
    std::vector<Item> items;
  };

  template <class Item, class Each>
  Lists<Item> gather(std::size_t lists, Each each) const;
  template <class Visit>
  void each_before(Place place, Visit visit) const;
  /// Marks all that leads to a state.
  void spread(Place from, PlaceMarks& marks) const;
  void count_work() const {
    if (++work_ % 65'536 == 0) poll_();
  }

  const StateGraph& graph_;
  std::function<void()> poll_;
  mutable std::size_t work_ = 0;
  Lists<std::uint32_t> earlier_players_;
  Lists<std::uint32_t> earlier_rests_;
  /// By block.
  Lists<std::pair<Place, Place>> meetings_;
  PlaceMarks met_;
  mutable std::vector<Place> open_;
};

}  // namespace shadowbox
