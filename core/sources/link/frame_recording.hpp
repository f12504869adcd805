#pragma once

#include "core/sources/link/frame.hpp"

namespace shadowbox {

/// A frame, and the keys that were held in its tick.
struct KeyedFrame {
  std::string line;
  Keys keys;
};

/// Frames that have been read without fault, from tick 0, as the text of a recording. Its name says whether
/// that is CSV, the same with tabs, or JSON Lines.
std::string recording_of(std::span<const KeyedFrame> frames, const std::filesystem::path& name);

}  // namespace shadowbox
