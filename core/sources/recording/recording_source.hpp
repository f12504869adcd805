#pragma once

#include "core/platform/byte_source.hpp"
#include "core/sources/recording/row_reader.hpp"
#include "core/sources/recording/tracker.hpp"

namespace shadowbox {

/// The recording that is among the presets.
inline constexpr std::string_view recording_preset = "ceiling-bug";

/// By its name: `-`, that preset, or a file such as `game.csv`.
bool is_recording(const std::string& source);

/// Reads a recording into a listener, a piece at a time.
class RecordingSource {
 public:
  enum class Outcome : std::uint8_t { more, waiting, ended };

  RecordingSource(std::string source, RecordingOptions options, Tracker::Listener& listener);

  /// With `follows`, a file has no end. Errors start with the source's name, and after one or the end it may
  /// not be called again. A listener may throw `std::length_error` at a limit of its own.
  Result<Outcome> read_piece(bool waits, bool follows);
  /// Takes these in place of reading.
  Result<void> feed(std::string_view bytes);
  Result<void> finish();

  const Tracker& tracker() const { return tracker_; }
  /// For a linked game, which hands over each row and ends each tick itself.
  Tracker& tracker() { return tracker_; }
  RowReader& reader() { return reader_; }
  const std::vector<std::string>& other_columns() const { return reader_.other_columns(); }
  std::vector<std::string> notes() const;
  std::size_t bytes_read() const { return bytes_read_; }
  bool is_pipe() const { return bytes_ && bytes_->is_pipe(); }

  /// If given, it sees every piece that is read.
  std::function<void(std::string_view)> on_bytes;
  /// For carrying on with a pipe that another has begun.
  void take_over(RecordingSource& other) { bytes_ = std::move(other.bytes_); }

 private:
  Result<void> named(const std::function<Result<void>()>& work) const;

  std::string source_;
  Tracker tracker_;
  RowReader reader_;
  std::unique_ptr<ByteSource> bytes_;
  std::size_t bytes_read_ = 0;
};

}  // namespace shadowbox
