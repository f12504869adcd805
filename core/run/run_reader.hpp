#pragma once

#include "core/run/run.hpp"

namespace shadowbox {

struct Fault {
  Tick tick = 0;
  Event event;
};

/// A run, as something to read: where each body is on a tick, and what that tick's phases and events were. It
/// is worked out from its start, and may be longer than what has been so far.
class RunReader {
 public:
  virtual ~RunReader() = default;

  virtual Abilities abilities() const = 0;

  /// A recording need not start at 0.
  virtual Tick first() const { return 0; }
  virtual Tick length() const = 0;
  virtual Tick computed() const = 0;
  /// Computes as far as this tick, or to the end.
  virtual void compute_to(Tick tick) = 0;

  // These take a tick from 0 to `computed()`.
  virtual EventMask events(Tick tick) const = 0;
  virtual bool won(Tick tick) const = 0;
  virtual bool lost(Tick tick) const = 0;
  /// Those held in the tick.
  virtual Keys keys(Tick tick) const = 0;
  /// Of where the bodies are.
  virtual std::uint64_t digest(Tick tick) const = 0;
  /// In this tick and all before it. It stops at 2^31 - 1.
  virtual std::size_t faults_until(Tick tick) const = 0;

  // These compute as far as they need.
  /// The run after a tick and the edits that follow it.
  virtual SnapshotPtr at(Tick tick) = 0;
  /// The same before those edits.
  virtual SnapshotPtr end_of(Tick tick) { return at(tick); }
  /// Tick 1 or later, with every kind of event.
  virtual TickRecord record(Tick tick) = 0;
  /// In the order in which they were found.
  virtual std::vector<Event> faults_on(Tick tick) = 0;

  /// Where the middle of each body that moved has been, in so many ticks up to this one. It is empty where
  /// that would mean playing them again.
  virtual std::map<BodyIndex, std::vector<Point>> trails(Tick /*tick*/, Tick /*ticks*/) const { return {}; }

 protected:
  RunReader() = default;
  RunReader(const RunReader&) = default;
  RunReader& operator=(const RunReader&) = default;
};

/// A run that keys are added to, and taken from.
class SteeredRun : public RunReader {
 public:
  /// They may go on past its `length()`.
  virtual const std::vector<Keys>& all_keys() const = 0;
  virtual void append(Keys keys) = 0;
  /// Drops the keys after this tick.
  virtual void cut(Tick tick) = 0;
  /// Why the tick after the last cannot be played. The run then ends there, though it keeps every key.
  virtual const std::optional<Error>& refusal() const = 0;
};

/// The first tick, from 1, after which the two runs have a body in different places, or differ in what is
/// gone or lost. It looks only as far as both are computed.
std::optional<Tick> first_difference(const RunReader& a, const RunReader& b);

}  // namespace shadowbox
