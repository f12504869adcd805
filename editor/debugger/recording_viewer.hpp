#pragma once

#include "core/platform/file_stamp.hpp"
#include "core/sources/recording/recorded_run.hpp"
#include "editor/debugger/playback.hpp"
#include "editor/document/prompts.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// Reads a recording into the debugger a slice at a time, and keeps up with a game that is still writing it.
class RecordingViewer {
 public:
  RecordingViewer(Playback& playback, Selection& selection, Prompts& prompts)
      : playback_(playback), selection_(selection), prompts_(prompts) {}

  /// It ends when the playback is given another run.
  void open(std::string source, RecordingOptions options, bool follows);
  bool is_open() const { return !run_.expired(); }
  /// While it is open.
  RecordedRun& run() const { return *run_.lock(); }
  /// Reads it again.
  void set_options(RecordingOptions options);
  const RecordingOptions& options() const { return options_; }
  const std::string& source() const { return source_; }

  /// Reads for about this long. Returns whether it has just gone to a fault.
  bool update(double seconds);
  /// From 0 to 1, while there is a backlog.
  std::optional<double> progress() const;
  /// Whether more may come.
  bool is_live() const {
    return is_open() && outcome_ != RecordingSource::Outcome::ended && (follows_ || run().source().is_pipe());
  }
  bool is_reading() const { return is_open() && outcome_ == RecordingSource::Outcome::more; }
  void follow();
  /// Why reading stopped short. What came before is still on show.
  const std::string& error() const { return error_; }
  /// Another layout that would fit the map better.
  const std::optional<Layout>& offer() const { return offer_; }

  /// Selects its bodies too.
  void go_to(const TickEvent& fault);
  /// Keeps the cursor on the latest tick, until it is moved or a breakpoint is met.
  void go_live();
  bool keeps_up() const { return keeps_up_; }
  void pause() { keeps_up_ = false; }

 private:
  void start();
  void read(double seconds);

  Playback& playback_;
  Selection& selection_;
  Prompts& prompts_;
  /// The playback holds it.
  std::weak_ptr<RecordedRun> run_;
  std::string source_;
  RecordingOptions options_;
  bool follows_ = false;
  RecordingSource::Outcome outcome_ = RecordingSource::Outcome::ended;
  std::uintmax_t size_ = 0;
  std::string error_;
  std::optional<Layout> offer_;
  /// All that a pipe has given, so that it can be read again. It is given up when it is too much.
  std::optional<std::string> piped_;
  bool is_greeted_ = false;
  bool keeps_up_ = false;
  Tick kept_at_ = 0;
  Tick offered_at_ = 0;
};

/// Goes to a fault of a run whose bodies were recorded, and selects them.
void go_to_fault(const TickEvent& fault, Playback& playback, Selection& selection);

}  // namespace shadowbox
