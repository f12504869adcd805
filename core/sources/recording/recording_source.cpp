#include <algorithm>
#include <stdexcept>

#include "assets/assets.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/words.hpp"
#include "core/sources/recording/recording_source.hpp"

namespace shadowbox {

namespace {

bool is_preset_recording(const std::string& source) {
  std::error_code error;
  return source == std::string(builtin_prefix) + std::string(recording_preset) ||
         (source == recording_preset && !std::filesystem::is_regular_file(source, error));
}

}  // namespace

bool is_recording(const std::string& source) {
  static constexpr std::array<std::string_view, 5> extensions{".csv", ".tsv", ".jsonl", ".ndjson", ".log"};
  return source == "-" || is_preset_recording(source) ||
         std::ranges::count(extensions, lower_case(std::filesystem::path(source).extension().string())) > 0;
}

RecordingSource::RecordingSource(std::string source, RecordingOptions options, Tracker::Listener& listener)
    : source_(std::move(source)),
      tracker_(std::move(options), listener),
      reader_([this](const Row& row) { return tracker_.take(row); }) {}

std::vector<std::string> RecordingSource::notes() const {
  std::vector<std::string> lines = reader_.notes.lines();
  for (std::string& line : tracker_.notes.lines()) lines.push_back(std::move(line));
  return lines;
}

Result<void> RecordingSource::named(const std::function<Result<void>()>& work) const {
  Result<void> done;
  try {
    done = work();
  } catch (const std::length_error& limit) {
    done = Error{limit.what()};
  } catch (const std::bad_alloc&) {
    done = Error{"there is not enough memory for this recording"};
  }
  return done ? done : Error{(source_ == "-" ? "standard input" : source_) + ": " + done.error().message};
}

Result<void> RecordingSource::feed(std::string_view bytes) {
  bytes_read_ += bytes.size();
  return named([&] { return reader_.feed(bytes); });
}

Result<void> RecordingSource::finish() {
  return named([&]() -> Result<void> {
    if (const auto finished = reader_.finish(); !finished) return finished;
    if (!tracker_.has_recorded_bodies())
      return Error{
          "found ticks and no body, expected rows that each have one body's name, x and y. The output of "
          "`run` for a "
          "scene is no recording: check the scene itself"};
    tracker_.finish();
    return {};
  });
}

Result<RecordingSource::Outcome> RecordingSource::read_piece(bool waits, bool follows) {
  std::optional<std::string_view> piece;
  Result<void> done = named([&]() -> Result<void> {
    if (!bytes_ && is_preset_recording(source_)) {
      piece = asset("recordings/" + std::string(recording_preset) + ".csv").substr(bytes_read_);
      return {};
    }
    if (!bytes_) {
      auto opened = ByteSource::open(source_);
      if (!opened) return opened.error();
      bytes_ = *std::move(opened);
    }
    const auto read = bytes_->read(waits);
    if (read) piece = *read;
    return read ? Result<void>{} : read.error();
  });
  if (!done) return done.error();
  if (!piece || (piece->empty() && follows && !is_pipe())) return Outcome::waiting;
  if (on_bytes) on_bytes(*piece);
  done = piece->empty() ? finish() : feed(*piece);
  if (!done) return done.error();
  return piece->empty() ? Outcome::ended : Outcome::more;
}

}  // namespace shadowbox
