#pragma once

// The arguments that several commands share.

#include "app/commands/commands.hpp"
#include "core/formats/write_guard.hpp"

#include <filesystem>

namespace shadowbox {

/// The SCENE with `--set` applied, and with `--keys` in place of any recorded run. Prints its warnings,
/// and refuses an output that the scene uses.
Result<OpenedScene> read_scene(const Arguments& arguments, bool is_played = true);

/// Makes these settings, and checks that any run's own edits still keep to the limits.
Result<void> change_start(SceneFile& file, const std::vector<std::string>& settings, std::string_view flag);

/// The file's run, which it must have, not yet computed.
Result<Timeline> timeline_of(const SceneFile& file, const std::string& source);

/// Computes all of it, or says why a tick cannot be played.
Result<void> play_through(Timeline& timeline, const std::string& source);
/// A run at one of its ticks.
struct RunAt {
  std::shared_ptr<RunReader> run;
  SnapshotPtr snapshot;
};
/// The file's run at `--tick`, or else at its end. With no run, that is the start.
Result<RunAt> run_at(const SceneFile& file, const Arguments& arguments);
/// The same for the SCENE, whatever it is. With no `--tick` it is at the end or at the start.
Result<RunAt> read_run_at(const Arguments& arguments, bool at_end);
/// `--allow`, and what the project file of the SCENE or of `--over` allows.
Result<EventMask> read_allowed(const Arguments& arguments);
/// `--tick`, which may be absent.
Result<std::optional<Tick>> read_tick(const Arguments& arguments);

/// Where a recording's keys start from. That is its first tick, unless keys were already held in it.
Tick tick_before_keys(const RunReader& run);
std::vector<Keys> keys_after(Tick tick, const RunReader& run);
/// `--keys`, `--keys-from`, or none.
Result<std::vector<Keys>> read_keys(const Arguments& arguments);

/// The two bodies named, which must have shapes.
Result<BodyPair> read_pair(const Arguments& arguments, const Scene& scene);

/// `--phase`, which may be absent.
Result<std::optional<PhaseKind>> read_phase(const Arguments& arguments);

/// `--size`, or the fallback when that is absent.
Result<Vec2> read_size(const Arguments& arguments, Vec2 fallback);

/// The output and `--overwrite`. A command asks for it first, so that a refusal comes before any long work.
Result<Destination> read_output(const Arguments& arguments, Written what);

/// Refuses to write one format under the name of another. No name at all is fine.
Result<void> check_extension(const std::filesystem::path& output, std::string_view extension);

}  // namespace shadowbox
