#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <shadowbox/broad_phase.hpp>
#include <unordered_map>

#include "core/io/notes.hpp"
#include "core/judge/teleports.hpp"
#include "core/sources/recording/layout.hpp"
#include "core/sources/recording/row.hpp"

namespace shadowbox {

struct RecordingOptions {
  Layout layout;
  double tolerance = usual_tolerance;
  /// The scene whose walls, field and art it is laid on.
  std::shared_ptr<const Scene> over;
  /// The kinds of fault that are part of the game.
  EventMask allowed = 0;
  std::int32_t tick_rate = 60;
};

/// All that the rows so far say of a body.
struct BodyStanding {
  Figure given{.gone = true};
  std::optional<Kind> kind;
  Solidity solidity = Solidity::solid;
  bool is_not_a_number = false;

  bool operator==(const BodyStanding&) const = default;
};

struct TrackedBody : JudgedBody {
  BodyStanding standing() const { return {given, kind, solidity, is_not_a_number}; }

  std::string name;
  /// A hash of its name, and one of that and its figure.
  std::uint64_t name_hash = 0;
  std::uint64_t digest = 0;
  /// Absent for a solid that may move.
  std::optional<Kind> kind;
  /// Of a body that comes from the scene underneath, its index there.
  std::optional<BodyIndex> source;
  /// As its rows have it, before that is laid out.
  Figure given;

  // Ticks, counted from 1 among those with rows: its first, and the last in which it had a row, changed or
  // was placed.
  std::size_t born = 0;
  std::size_t seen = 0;
  std::size_t changed = 0;
  std::size_t placed = 0;
  /// A hash of its last row's phase.
  std::size_t phase = 0;
  bool is_not_a_number = false;
  /// It is not where the index has it.
  bool is_loose = false;
  /// The body whose row came next the last time.
  BodyIndex follower = no_body;
};

struct TickEvent {
  std::int64_t tick = 0;
  Event event;
};

/// The losses so far, and what they have left unjudged.
struct Losses {
  std::size_t count = 0;
  std::int64_t first_tick = 0;
  std::string first_cause;
  /// Ticks with rows, besides those of each loss and of each placing that follows.
  std::size_t unjudged_ticks = 0;
  /// The tick of a loss that no placing has followed yet.
  std::optional<std::int64_t> since;
};

/// Follows a recording's bodies from row to row, and has each tick judged. It keeps no past.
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
  Tracker(const Tracker&) = delete;
  Tracker& operator=(const Tracker&) = delete;

  /// A row that is refused changes nothing. This and `finish` throw `std::length_error` at a pile of bodies.
  std::optional<RowFault> take(const Row& row);
  /// Ends the last tick, unless that has been done.
  void finish();

  // For a game that goes back to an earlier tick, between two of them.
  void put_back(BodyIndex index, const BodyStanding& standing);
  void go_back_to(std::int64_t tick, BodyIndex player);

  const RecordingOptions& options() const { return options_; }
  /// Those of the scene underneath, and then the rest in the order in which they came.
  const std::deque<TrackedBody>& bodies() const { return bodies_; }
  /// The first that is said to be one, or else the first solid that may move. It may be `no_body`.
  BodyIndex player() const { return player_; }
  /// A solid of no known kind is a crate, and so is any player but the one.
  Kind kind_of(const TrackedBody& body) const;
  bool has_recorded_bodies() const { return !by_name_.empty(); }
  /// A hash of where the recorded bodies are, by their names and not their order.
  std::uint64_t digest() const { return digest_; }

  /// As of the last tick that has ended. Each holds until its body is next placed.
  bool is_won() const { return winner_.has_value(); }
  bool is_lost() const { return loser_.has_value(); }
  const Losses& losses() const { return losses_; }
  /// Another layout, if most of what has been read does not fit the scene underneath and would in that.
  std::optional<Layout> better_layout() const;

  /// What may have been misunderstood.
  Notes notes;

 private:
  struct KindWord {
    std::optional<Kind> kind;
    Solidity solidity = Solidity::solid;
  };
  struct FirstDepth {
    double depth = 0;
    /// As `TrackedBody::placed`, of the later of the two.
    std::size_t placed = 0;
  };

  void add_scene(const Scene& scene);
  BodyIndex find(std::string_view name);
  KindWord read_kind(const Row& row, const TrackedBody* known);
  std::optional<RowFault> read_figure(const Row& row, const TrackedBody* known, Figure& given);
  std::optional<RowFault> check_repeat(const Row& row, const TrackedBody& known, const Figure& given);
  void take_outcome(const Row& row, BodyIndex index);
  void change(TrackedBody& body, const Row& row, const Figure& given);
  void lay_out(TrackedBody& body);
  void sample(const TrackedBody& body);

  // In tracker_faults.cpp.
  Judge::Setting judge_setting();
  EventMask wanted() const { return listener_.wanted & ~options_.allowed; }
  void judge_tick();
  void meet_pairs();
  void lose(BodyIndex index, const std::string& cause);
  FirstDepth& first_depth(const JudgedBody& body, const JudgedBody& wall);
  void report(Event event, const std::function<std::string()>& text, std::int64_t tick);

  RecordingOptions options_;
  Listener& listener_;
  std::deque<TrackedBody> bodies_;
  std::unordered_map<std::string_view, BodyIndex> by_name_;
  std::map<std::string, Corners, std::less<>> polygons_;
  std::size_t polygon_bytes_ = 0;
  BodyIndex last_body_ = no_body;

  std::uint64_t digest_ = 0;

  std::int64_t tick_ = -1;
  bool is_in_a_tick_ = false;
  std::size_t ticks_ = 0;
  Keys keys_;
  std::vector<BodyIndex> changed_;
  BodyIndex player_ = no_body;
  /// The bodies whose rows said so, or `no_body` for a row that named none.
  std::optional<BodyIndex> winner_;
  std::optional<BodyIndex> loser_;
  /// The last tick in which a loss ended, counted as `ticks_` is.
  std::size_t revived_ = 0;
  Losses losses_;

  Judge judge_{judge_setting()};
  TeleportWatch teleports_;
  /// Of each body and wall that have been seen in each other.
  std::map<std::pair<BodyIndex, BodyIndex>, FirstDepth> first_depths_;
  /// Solids that may move, as their rows give them, from all over the recording.
  std::vector<Figure> samples_;
  std::size_t sampled_rows_ = 0;
  std::size_t sample_spacing_ = 1;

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
