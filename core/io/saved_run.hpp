#pragma once

// The `run` key, which turns a scene file into a saved run.

#include <filesystem>

#include "core/io/json/json_reader.hpp"
#include "core/run/timeline.hpp"

namespace shadowbox {

/// How a run came out, in few enough words to keep beside it.
struct Outcome {
  Tick ticks = 0;
  bool won = false;
  std::size_t faults = 0;
  /// Where the player ended.
  Vec2 player;
  /// A hash of where every body was on every tick.
  std::string trace;
  bool lost = false;

  bool operator==(const Outcome&) const = default;
};

struct SavedRun {
  RunLog log;
  std::optional<Outcome> outcome;

  bool operator==(const SavedRun&) const = default;
};

/// Computes the whole timeline, whose world must be playable.
Outcome outcome_of(Timeline& timeline);
/// A sentence for each way in which the two differ.
std::vector<std::string> differences(const Outcome& recorded, const Outcome& played);

/// Edits name bodies as the starting scene does.
SavedRun read_saved_run(const Value& value, const Scene& start);
std::string saved_run_json(const SavedRun& run, const Scene& start, const std::filesystem::path& folder);

}  // namespace shadowbox
