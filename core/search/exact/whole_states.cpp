// The queue is taken a batch at a time. Threads first share out the ticks from its states, and then the parts
// of the set of known states, each of which takes its newcomers in the queue's order. So states are numbered
// as one thread would number them, and every answer is the same with any number of threads.

#include "core/search/exact/whole_states.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "core/search/code_set.hpp"
#include "core/search/exact/dead_crates.hpp"
#include "core/search/exact/lineage.hpp"
#include "core/search/thread_pool.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t part_bits = 5;
constexpr std::size_t parts = 1U << part_bits;
constexpr std::size_t slices_in_batch = 64;

/// A state that a tick led to, known or not.
struct Candidate {
  Word hash = 0;
  std::uint16_t parent = 0;  // Within its slice.
  KeySet keys = 0;
  std::uint8_t part = 0;
};

/// The first state in a slice at which something happened.
struct Sighting {
  EventKind kind = EventKind::win;
  std::size_t state = 0;
  std::optional<KeySet> keys;  // Of the tick from it. The start has none.
};

/// One thread's share of a batch. It is aligned so that no two threads write to one cache line.
struct alignas(128) Slice {
  std::size_t first = 0;  // Within the batch.
  std::size_t count = 0;
  std::vector<Candidate> candidates;
  std::vector<Word> codes;
  std::vector<std::uint8_t> fresh;
  std::vector<std::vector<std::uint16_t>> by_owner;  // Candidates, for each thread that inserts.
  std::vector<Sighting> sightings;
};

struct alignas(128) Worker {
  Successors successors;
  State state;
  std::optional<ReachRecorder> reach;
  std::optional<DeadCrates> dead_crates;
};

struct alignas(128) Part {
  CodeSet codes;
};

class WholeStateSearch {
 public:
  /// It notes the first event of each kind that is `watched`, and ends at any that is `enough`.
  WholeStateSearch(const World& world, Aim aim, EventMask watched, EventMask enough, const Budget& budget,
                   ReachRecorder* reach)
      : world_(world),
        aim_(aim),
        watched_(watched),
        enough_(enough),
        budget_(budget),
        reach_(reach),
        coder_(world, aim == Aim::first_win ? StateCoder::Twins::alike : StateCoder::Twins::told_apart,
               StateCoder::Share::what_matters),
        dead_crates_(aim == Aim::first_win && watched == 0 ? DeadCrates::of(world) : std::nullopt),
        words_(coder_.words()),
        sets_(world.ruleset().steering(world) >> arrow_sets != 0 ? key_sets : arrow_sets),
        slice_size_(std::clamp<std::size_t>(1024 / world.movers().size(), 1, 256)),
        pool_(threads_for(budget)),
        workers_(pool_.size()),
        slices_(slices_in_batch),
        lineage_(sets_ > arrow_sets) {
    // Parts of unequal size grow at different times, so that memory rises smoothly up to its limit.
    for (std::size_t i = 0; i < parts; ++i) parts_.push_back({CodeSet(coder_.bytes(), 2 * parts + i)});
    State start = world.start();
    batch_.resize(words_);
    coder_.encode(start, batch_.data());
    parts_[part_of(batch_.data())].codes.insert(batch_.data(), hash_of(batch_.data(), words_));
    queue_.assign(batch_.begin(), batch_.end());
    if (!Ticker().won(world, world.start())) return;
    sightings_.emplace_back();
    sighted_ = mask_of(EventKind::win);
  }

  Findings run() {
    Findings findings;
    try {
      findings.ending = search();
    } catch (const std::bad_alloc&) {
      findings.ending = Ending::memory_limit;
    }
    queue_ = {};
    findings.states = lineage_.states();
    findings.depth = depth_;
    if (aim_ != Aim::first_win) findings.positions = count_positions();
    for (const Sighting& sighting : sightings_) {
      Example example{sighting.kind, lineage_.keys_to(sighting.state)};
      if (sighting.keys) example.keys.push_back(keys_in(*sighting.keys));
      if (sighting.kind != EventKind::win) {
        findings.faults.push_back(std::move(example));
      } else {
        findings.win = std::move(example);
      }
    }
    findings.has_no_win = findings.ending == Ending::exhausted && !findings.win;
    for (const std::unique_ptr<Worker>& worker : workers_) {
      if (worker && worker->reach) reach_->add(*worker->reach);
    }
    return findings;
  }

 private:
  Ending search() {
    if ((sighted_ & enough_) != 0) return Ending::answered;
    for (std::size_t layer_end = 1; lineage_.expanded() < lineage_.states();) {
      const double memory = static_cast<double>(memory_needed()) / static_cast<double>(budget_.memory);
      const double states = static_cast<double>(lineage_.states()) / static_cast<double>(budget_.states);
      if (memory > 1) return Ending::memory_limit;
      if (!budget_.goes_on({Method::exhaustive, lineage_.states(), depth_, std::max(memory, states)}))
        return Ending::interrupted;

      // Near the limit a batch is a single state, which lets the search stop exactly there.
      const std::size_t room = budget_.states - std::min(budget_.states, lineage_.states());
      const bool fitted = take_batch(
          std::min({layer_end - lineage_.expanded(), batch_size(), std::max<std::size_t>(room / sets_, 1)}),
          room);
      if ((sighted_ & enough_) != 0) return Ending::answered;
      if (!fitted) return Ending::state_limit;
      if (lineage_.expanded() == layer_end) {
        ++depth_;
        layer_end = lineage_.states();
      }
    }
    return Ending::exhausted;
  }

  /// As many states as suit the budget, and as take a few milliseconds.
  std::size_t batch_size() const {
    const std::size_t affordable = budget_.memory / 8 / working_memory(1);
    const std::size_t quick = std::max(slices_in_batch * 1024 / world_.movers().size(), std::size_t{1});
    return std::clamp<std::size_t>(std::min(affordable, quick), 1, slices_in_batch * slice_size_);
  }

  std::size_t working_memory(std::size_t states) const {
    return states * sets_ * (sizeof(Candidate) + 3 + 2 * words_ * sizeof(Word));
  }

  /// With room for the next batch, and for the largest part to grow.
  std::size_t memory_needed() const {
    std::size_t total =
        lineage_.memory() + queue_.size() * sizeof(Word) * 17 / 16 + working_memory(batch_size());
    std::size_t largest = 0;
    for (const Part& part : parts_) {
      total += part.codes.memory();
      largest = std::max(largest, part.codes.memory());
    }
    return total + 3 * largest;
  }

  /// States with the same positions share a part, so that each part can count its positions alone.
  std::size_t part_of(const Word* code) const {
    Word hash = 0;
    for (std::size_t i = 0; i < words_; ++i)
      hash = (hash + (code[i] & coder_.position_masks()[i])) * 0xC2B2AE3D27D4EB4FULL;
    return hash >> (64 - part_bits);
  }

  /// Returns whether all the new states fitted in `room`.
  bool take_batch(std::size_t count, std::size_t room) {
    const auto end = queue_.begin() + static_cast<std::ptrdiff_t>(count * words_);
    batch_.assign(queue_.begin(), end);
    queue_.erase(queue_.begin(), end);
    const std::span slices(slices_.data(), (count + slice_size_ - 1) / slice_size_);
    const std::size_t owners = slices.size() == 1 ? 1 : pool_.size();
    pool_.run(slices.size(), [&](std::size_t number, std::size_t worker) {
      slices[number].first = number * slice_size_;
      slices[number].count = std::min(slice_size_, count - number * slice_size_);
      expand(slices[number], worker_for(worker));
      deal(slices[number], owners);
    });
    bool fitted = true;
    if (room < sets_) {
      fitted = insert_within(slices[0], room);
    } else {
      pool_.run(owners, [&](std::size_t owner, std::size_t) { insert(slices, owner); });
    }
    for (const Slice& slice : slices) enqueue(slice);
    return fitted;
  }

  /// Made by its own thread, which keeps its buffers away from the others'.
  Worker& worker_for(std::size_t number) {
    std::unique_ptr<Worker>& worker = workers_[number];
    if (worker) return *worker;
    worker = std::make_unique<Worker>(Worker{{world_, watched_ != 0}, world_.start()});
    if (reach_ != nullptr) worker->reach = ReachRecorder(world_);
    worker->dead_crates = dead_crates_;
    return *worker;
  }

  void expand(Slice& slice, Worker& worker) const {
    slice.candidates.clear();
    slice.sightings.clear();
    slice.codes.resize(std::max(slice.codes.size(), slice.count * sets_ * words_));
    EventMask sighted = sighted_;
    const auto sight = [&](EventKind kind, std::size_t parent, std::optional<KeySet> keys) {
      if ((sighted & mask_of(kind)) == 0)
        slice.sightings.push_back({kind, lineage_.expanded() + slice.first + parent, keys});
      sighted |= mask_of(kind);
    };
    for (std::uint16_t parent = 0; parent < static_cast<std::uint16_t>(slice.count); ++parent) {
      const Word* from = &batch_[(slice.first + parent) * words_];
      coder_.decode(from, worker.state);

      if (worker.reach) worker.reach->note_state(worker.state);
      worker.successors.each(worker.state, [&](KeySet keys, State& next, const TickLog& log) {
        for (const Event& event : log.events) {
          if ((mask_of(event.kind) & watched_) != 0) sight(event.kind, parent, keys);
        }
        if (worker.reach) worker.reach->note_tick(worker.state, next);
        const bool pushed = worker.dead_crates && worker.dead_crates->any_moved(worker.state, next);
        if (pushed && worker.dead_crates->is_hopeless(next)) return;
        if ((sighted & mask_of(EventKind::win)) == 0 &&
            (pushed || !dead_crates_ || !dead_crates_->only_pushes_win()) && worker.successors.has_won())
          sight(EventKind::win, parent, keys);
        Word* code = &slice.codes[slice.candidates.size() * words_];
        coder_.encode(next, code);
        if (code[0] == from[0] && std::equal(code, code + words_, from)) return;
        slice.candidates.push_back(
            {hash_of(code, words_), parent, keys, static_cast<std::uint8_t>(part_of(code))});
      });
    }
  }

  static void deal(Slice& slice, std::size_t owners) {
    slice.fresh.assign(slice.candidates.size(), 0);
    slice.by_owner.resize(std::max(slice.by_owner.size(), owners));
    for (std::vector<std::uint16_t>& list : slice.by_owner) list.clear();
    for (std::size_t i = 0; i < slice.candidates.size(); ++i) {
      slice.by_owner[slice.candidates[i].part * owners >> part_bits].push_back(static_cast<std::uint16_t>(i));
    }
  }

  void insert(std::span<Slice> slices, std::size_t owner) {
    constexpr std::size_t lead = 24;  // How far ahead memory is asked for.
    for (Slice& slice : slices) {
      const std::vector<std::uint16_t>& list = slice.by_owner[owner];
      for (std::size_t i = 0; i < list.size() + lead; ++i) {
        if (i < list.size())
          parts_[slice.candidates[list[i]].part].codes.prefetch(slice.candidates[list[i]].hash);
        if (i < lead) continue;
        const std::size_t number = list[i - lead];
        const Candidate& candidate = slice.candidates[number];
        if (parts_[candidate.part].codes.insert(&slice.codes[number * words_], candidate.hash))
          slice.fresh[number] = 1;
      }
    }
  }

  bool insert_within(Slice& slice, std::size_t room) {
    for (std::size_t i = 0; i < slice.candidates.size(); ++i) {
      CodeSet& codes = parts_[slice.candidates[i].part].codes;
      if (codes.contains(&slice.codes[i * words_], slice.candidates[i].hash)) continue;
      if (room-- == 0) return false;
      codes.insert(&slice.codes[i * words_], slice.candidates[i].hash);
      slice.fresh[i] = 1;
    }
    return true;
  }

  void enqueue(const Slice& slice) {
    std::array<KeySets, 256> children{};
    for (std::size_t i = 0; i < slice.candidates.size(); ++i) {
      if (slice.fresh[i] == 0) continue;
      children[slice.candidates[i].parent] |= only(slice.candidates[i].keys);
      for (std::size_t word = 0; word < words_; ++word) queue_.push_back(slice.codes[i * words_ + word]);
    }
    for (std::size_t i = 0; i < slice.count; ++i) lineage_.add(children[i]);
    for (const Sighting& sighting : slice.sightings) {
      if ((sighted_ & mask_of(sighting.kind)) == 0) sightings_.push_back(sighting);
      sighted_ |= mask_of(sighting.kind);
    }
  }

  /// Empties the parts. One at a time, since each needs as much memory again.
  std::size_t count_positions() {
    std::size_t count = 0;
    std::vector<Word> bare(words_);
    for (; !parts_.empty(); parts_.pop_back()) {
      // A state that is nothing but positions stands for them. The rest are gathered under theirs.
      const CodeSet& states = parts_.back().codes;
      CodeSet others(coder_.bytes());
      states.for_each([&](const Word* code) {
        for (std::size_t i = 0; i < words_; ++i) bare[i] = code[i] & coder_.position_masks()[i];
        if (std::equal(bare.begin(), bare.end(), code)) {
          ++count;
        } else if (const Word hash = hash_of(bare.data(), words_); !states.contains(bare.data(), hash)) {
          others.insert(bare.data(), hash);
        }
      });
      count += others.size();
    }
    return count;
  }

  const World& world_;
  Aim aim_;
  EventMask watched_;
  EventMask enough_;
  const Budget& budget_;
  ReachRecorder* reach_;
  StateCoder coder_;
  std::optional<DeadCrates> dead_crates_;
  std::size_t words_;
  /// The most key sets that are tried from one state.
  std::size_t sets_;
  std::size_t slice_size_;
  ThreadPool pool_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Slice> slices_;
  std::vector<Part> parts_;
  std::deque<Word> queue_;
  std::vector<Word> batch_;
  Lineage lineage_;
  std::size_t depth_ = 0;
  std::vector<Sighting> sightings_;
  EventMask sighted_ = 0;
};

}  // namespace

Findings search_whole_states(const World& world, Aim aim, const Budget& budget, ReachRecorder* reach) {
  if (aim == Aim::first_win)
    return WholeStateSearch(world, aim, 0, mask_of(EventKind::win), budget, reach).run();
  return WholeStateSearch(world, aim, fault_mask, aim == Aim::first_fault ? fault_mask : 0, budget, reach)
      .run();
}

Findings search_whole_states_until(const World& world, EventKind kind, const Budget& budget) {
  return WholeStateSearch(world, Aim::first_win, mask_of(kind), mask_of(kind), budget, nullptr).run();
}

}  // namespace shadowbox
