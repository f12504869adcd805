#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <shadowbox/broad_phase.hpp>
#include <shadowbox/scene.hpp>
#include <unordered_map>

#include "core/formats/recordings/row.hpp"
#include "core/sim/figure_faults.hpp"
#include "core/sim/keys.hpp"
#include "core/sim/records.hpp"

namespace shadowbox {

/// How an engine counts.
struct Layout {
  /// What x and y are of. `corner` has the least of both, which is the top left unless Y points up.
  enum class Anchor : std::uint8_t { corner, center, bottom };

  Anchor anchor = Anchor::corner;
  bool y_up = false;
  double scale = 1;

  /// From a figure as a row gives it. With Y up, `height` is where 0 goes.
  Figure place(Figure given, double height) const;
  bool operator==(const Layout&) const = default;
};
inline constexpr std::array<std::string_view, 3> anchor_names{"corner", "center", "bottom"};

struct RecordingOptions {
  Layout layout;
  double tolerance = usual_tolerance;
  /// The scene whose walls, field and art it is laid on.
  std::shared_ptr<const Scene> over;
};

struct TrackedBody {
  enum class Sort : std::uint8_t { solid, wall, passable };

  std::string name;
  /// Absent for a solid that may move.
  std::optional<Kind> kind;
  bool one_way = false;
  Sort sort = Sort::solid;
  /// Of a body that comes from the scene underneath, its index there.
  std::optional<BodyIndex> source;
  /// As its rows have it, as that is laid out, and as it was after the tick before.
  Figure given;
  Figure now;
  Figure before;

  /// The last tick with a row that changed it, counted among those with rows from 1.
  std::size_t changed = 0;
  /// It appeared or was placed in that tick.
  bool is_fresh = false;
  bool is_lost = false;
  /// It is not where the index has it.
  bool is_loose = false;
  /// How far its middle went, when it last did, and in which of those ticks.
  double stride = 0;
  std::size_t strode = 0;
  /// The body whose row came next the last time.
  BodyIndex follower = no_body;
  unsigned routes = 0;
  BodyIndex in_the_way = no_body;
};

struct TickEvent {
  std::int64_t tick = 0;
  Event event;
};

/// Follows a recording's bodies from row to row, and finds the faults of each tick. It keeps no past.
class Tracker {
 public:
  static constexpr std::size_t most_bodies = 500'000;

  /// Hears of what it finds.
  class Listener {
   public:
    virtual ~Listener() = default;
    /// After the row is taken in. `body` is `no_body` if it names none.
    virtual void take_row(const Row& /*row*/, BodyIndex /*body*/, bool /*changed*/) {}
    /// A teleport is known only a tick late. A text is to be copied.
    virtual void take_event(const TickEvent& /*found*/) {}
    /// A body has a kind that is none of ours.
    std::function<void(std::string_view word)> take_strange_kind = [](std::string_view) {};
    virtual void end_tick(std::int64_t /*tick*/, Keys /*keys*/) {}
    /// The kinds that are still worth finding, and whether they are worth a sentence.
    EventMask wanted = fault_mask;
    bool wants_text = true;

   protected:
    Listener() = default;
    Listener(const Listener&) = default;
    Listener& operator=(const Listener&) = default;
  };

  Tracker(RecordingOptions options, Listener& listener);

  /// A row that is refused changes nothing. This and `finish` throw `std::length_error` at a pile of bodies.
  std::optional<RowFault> take(const Row& row);
  /// Ends the last tick.
  void finish();

  const RecordingOptions& options() const { return options_; }
  /// Those of the scene underneath, and then the rest in the order in which they came.
  const std::deque<TrackedBody>& bodies() const { return bodies_; }
  /// Those that the tick under way, or just ended, changed.
  const std::vector<BodyIndex>& changed() const { return changed_; }

 private:
  struct Leap {
    std::int64_t tick = 0;
    /// The ticks since the one with rows before it.
    std::int64_t gap = 0;
    double distance = 0;
    double earlier = 0;
    /// Whether as many ticks were skipped before that earlier move, too.
    bool is_regular = false;
    Event event;
    std::string cause;
  };

  void add_scene(const Scene& scene);
  BodyIndex find(std::string_view name);
  std::optional<RowFault> read_figure(const Row& row, const TrackedBody* known, Figure& given);
  void change(BodyIndex index, const Row& row, const Figure& given);
  void find_pairs();
  void judge_pair(BodyIndex a, BodyIndex b);
  void judge_leaps();
  void judge_move(BodyIndex index);
  std::string growth_of(BodyIndex index) const;
  void report(Event event, const std::function<std::string()>& text, std::int64_t tick);

  RecordingOptions options_;
  Listener& listener_;
  std::deque<TrackedBody> bodies_;
  std::unordered_map<std::string_view, BodyIndex> by_name_;
  std::map<std::string, Corners, std::less<>> polygons_;
  std::size_t polygon_bytes_ = 0;
  BodyIndex last_body_ = no_body;

  std::int64_t tick_ = -1;
  /// The two before it that had rows.
  std::array<std::int64_t, 2> earlier_ticks_{-1, -1};
  std::size_t ticks_ = 0;
  Keys keys_;
  std::vector<BodyIndex> changed_;
  std::vector<Leap> leaps_;

  /// Solids that stand still are in the index, and cost nothing. The rest are loose, and are swept on each
  /// tick.
  BroadPhase index_;
  std::vector<BodyIndex> indexed_;
  std::vector<BodyIndex> loose_;
  std::vector<BodyIndex> swept_;
  std::vector<Box> boxes_;
  /// Looks at loose bodies that stood still, since the index was made.
  std::size_t idle_work_ = 0;
};

}  // namespace shadowbox
