#pragma once

// A run, tick by tick, for people and for programs.

#include <functional>

#include "core/run/run_reader.hpp"

namespace shadowbox {

enum class TraceFormat : std::uint8_t { text, json, csv };

struct TraceOptions {
  TraceFormat format = TraceFormat::text;
  /// Adds each tick's phases, but not to CSV.
  bool explain = false;
};

using TakeLine = std::function<void(std::string_view)>;

/// Hands over a run a line at a time, without the line's end. Names are in it as they are.
class TraceWriter {
 public:
  TraceWriter(RunReader& run, TraceOptions options, TakeLine write)
      : run_(run), options_(options), write_(std::move(write)) {}

  /// Goes on as far as this tick, or to the run's end.
  void write_until(Tick last = max_ticks);

 private:
  RunReader& run_;
  TraceOptions options_;
  TakeLine write_;
  /// 0 until it has begun.
  Tick next_ = 0;
  bool with_lost_ = false;
};

/// A user's text as a CSV cell: in quotes, with no control character, and never as something that a
/// spreadsheet would run.
std::string csv_text(std::string_view text);

/// {"axis":[1,0],"a":[10,26],"b":[0,100],"overlap":true}
std::string projection_json(const Projection& projection);

/// {"kind":"tunnel","body":"player","other":"ball"}
std::string fault_json(const Event& event, const World& world);

}  // namespace shadowbox
