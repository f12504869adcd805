// Reading a recording, for the commands.
#pragma once

#include "app/commands/commands.hpp"
#include "core/sources/recording/recorded_run.hpp"

namespace shadowbox {

/// `--over`, `--anchor`, `--y-up`, `--scale`, `--tolerance` and `--allow`. It refuses what is only for
/// scenes.
Result<RecordingOptions> read_recording_options(const Arguments& arguments);

/// Reads to the end, or with `--follow` until Ctrl-C, or until `is_enough`. Prints what was skipped, and
/// returns whether it was left to finish.
Result<bool> read_through(RecordingSource& source, const Arguments& arguments,
                          const std::function<bool()>& is_enough = {});

/// As far as `is_enough`, which may be empty.
Result<std::shared_ptr<RecordedRun>> read_recording(const Arguments& arguments,
                                                    const std::function<bool(RunReader&)>& is_enough);

/// It keeps only the present tick, and so reads any length.
Result<Status> check_recording(const Arguments& arguments);

}  // namespace shadowbox
