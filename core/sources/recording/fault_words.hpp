// The sentences for a recording's faults, which give the distances.
#pragma once

#include "core/sources/recording/tracker.hpp"

namespace shadowbox {

/// While the tracker's bodies are as the tick left them. Empty if the kind says it all.
std::string ruling_text(const Tracker& tracker, const Ruling& ruling);
/// "; its height had just grown from 6 to 14, into ceiling", or nothing. Likewise.
std::string growth_of(const Tracker& tracker, const TrackedBody& body);
std::string teleport_text(const Tracker& tracker, const TeleportWatch::Teleport& teleport);

/// What to do about a kind of fault that is often part of a game. Empty for the others.
std::string_view advice_for(EventKind kind);

/// A sentence for the losses, and one for each thing that was read and not judged.
std::vector<std::string> unjudged_lines(const Tracker& tracker);

}  // namespace shadowbox
