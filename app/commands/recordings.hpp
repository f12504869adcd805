// What the commands do with a recording.
#pragma once

#include "app/commands/commands.hpp"
#include "core/formats/recordings/recorded_run.hpp"

namespace shadowbox {

/// `--over`, `--anchor`, `--y-up`, `--scale` and `--tolerance`. It refuses what is only for scenes.
Result<RecordingOptions> read_recording_options(const Arguments& arguments);

/// Reads to the end, or with `--follow` until Ctrl-C, or until `is_enough`. Prints what was skipped, and
/// returns whether it was left to finish.
Result<bool> read_through(RecordingSource& source, const Arguments& arguments,
                          const std::function<bool()>& is_enough = {});

struct RecordedMoment {
  std::shared_ptr<RecordedRun> run;
  Moment moment;
};
/// At `--tick`, or else at its end or its start.
Result<RecordedMoment> read_recorded_moment(const Arguments& arguments, bool at_end);

Result<Status> check_recording(const Arguments& arguments);
Result<Status> run_recording(const Arguments& arguments);
Result<Status> compare_recording(const Arguments& arguments);

}  // namespace shadowbox
