#pragma once

// A run, tick by tick, for people and for programs.

#include <functional>

#include "core/run/timeline.hpp"

namespace shadowbox {

enum class TraceFormat : std::uint8_t { text, json, csv };

struct TraceOptions {
  TraceFormat format = TraceFormat::text;
  /// Adds each tick's phases, but not to CSV.
  bool explain = false;
};

using TakeLine = std::function<void(std::string_view)>;

/// Hands over the whole timeline a line at a time, without the line's end. Names are in it as they are.
void write_trace(Timeline& timeline, TraceOptions options, const TakeLine& write);

/// A user's text as a CSV cell: in quotes, with no control character, and never as something that a
/// spreadsheet would run.
std::string csv_text(std::string_view text);

/// {"axis":[1,0],"a":[10,26],"b":[0,100],"overlap":true}
std::string projection_json(const Projection& projection);

/// {"kind":"tunnel","body":"player","other":"ball"}
std::string fault_json(const Event& event, const World& world);

}  // namespace shadowbox
