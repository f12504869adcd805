#include <fmt/core.h>

#include "core/platform/files.hpp"
#include "core/run/narration.hpp"
#include "editor/debugger/recording_viewer.hpp"
#include "editor/document/deadline.hpp"

namespace shadowbox {

using SourceOutcome = RecordingSource::Outcome;

void RecordingViewer::open(std::string source, RecordingOptions options, bool follows) {
  source_ = std::move(source);
  options_ = std::move(options);
  follows_ = follows;
  piped_ = "";
  start();
}

void RecordingViewer::start() {
  const auto fresh = std::make_shared<RecordedRun>(source_, options_);
  run_ = fresh;
  playback_.view(fresh);
  run().source().on_bytes = [this](std::string_view bytes) {
    if (piped_ && piped_->size() > max_file_bytes) piped_.reset();
    if (piped_ && run().source().is_pipe()) *piped_ += bytes;
  };
  selection_ = {};
  outcome_ = SourceOutcome::more;
  size_ = FileStamp::of(source_).size;
  error_.clear();
  offer_.reset();
  is_greeted_ = keeps_up_ = false;
  offered_at_ = 0;
}

void RecordingViewer::set_options(RecordingOptions options) {
  const std::shared_ptr<RecordedRun> old = run_.lock();
  if (old->source().is_pipe() && !piped_)
    return prompts_.tell(
        "The pipe has given over 256 MiB, which cannot be read again. Give those flags on the command line",
        true);
  options_ = std::move(options);
  start();
  if (!old->source().is_pipe()) return;
  run().source().take_over(old->source());
  playback_.extend_run(
      [&] { std::ignore = run().source().feed(*piped_); });  // Any fault in it was told the first time.
}

void RecordingViewer::follow() {
  follows_ = true;
  start();
}

std::optional<double> RecordingViewer::progress() const {
  if (!is_reading() || is_greeted_) return std::nullopt;
  return size_ == 0 ? 0 : static_cast<double>(run().source().bytes_read()) / static_cast<double>(size_);
}

void RecordingViewer::read(double seconds) {
  for (const Deadline deadline(seconds); !deadline.passed();) {
    const auto read = run().source().read_piece(false, follows_);
    outcome_ = read ? *read : SourceOutcome::ended;
    if (!read) error_ = read.error().message;
    if (outcome_ != SourceOutcome::more) return;
  }
}

bool RecordingViewer::update(double seconds) {
  if (!is_open() || outcome_ == SourceOutcome::ended) return false;
  // A game that starts again writes its file afresh.
  if (const FileStamp now = FileStamp::of(source_);
      follows_ && now.exists && now.size < run().source().bytes_read())
    start();
  const Cursor& cursor = playback_.cursor();
  keeps_up_ = keeps_up_ && cursor.tick() == kept_at_ && !cursor.phase() && !playback_.running();
  const std::size_t known = run().source().bytes_read();
  read(seconds);
  const bool has_news = run().source().bytes_read() != known || outcome_ == SourceOutcome::ended;
  if (has_news) playback_.extend_run([] {});
  if (!error_.empty())
    prompts_.alert(
        run().has_begun() ? "Only a part of the recording can be read" : "The recording cannot be read",
        error_);
  if (outcome_ != SourceOutcome::more &&
      (run().length() > 2 * offered_at_ || outcome_ == SourceOutcome::ended)) {
    offer_ = run().source().tracker().better_layout();
    offered_at_ = run().length();
  }
  if (outcome_ != SourceOutcome::more && !std::exchange(is_greeted_, true)) {
    if (is_live()) go_live();
    if (is_live() || run().faults().empty()) return false;
    go_to(run().faults()[0]);
    return true;
  }
  if (!keeps_up_) return false;
  for (Tick tick = kept_at_ + 1; tick <= run().length() && playback_.breakpoints.events != 0; ++tick) {
    // A teleport is known a tick late.
    for (const Tick faulty : {tick - 1, tick}) {
      for (const Event& event : (run().events(faulty) & playback_.breakpoints.events) != 0
                                    ? run().record(faulty).log.events
                                    : std::vector<Event>{}) {
        if ((event.kind == EventKind::teleport) == (faulty == tick) ||
            !playback_.breakpoints.matches(event, *cursor.now().world))
          continue;
        go_to({static_cast<std::int64_t>(faulty), event});
        return true;
      }
    }
  }
  go_live();
  return false;
}

void go_to_fault(const TickEvent& fault, Playback& playback, Selection& selection) {
  playback.seek(static_cast<Tick>(fault.tick));
  selection = Selection({fault.event.body + 1});
  if (fault.event.other != no_body) selection.add(fault.event.other + 1);
}

void RecordingViewer::go_to(const TickEvent& fault) {
  keeps_up_ = false;
  go_to_fault(fault, playback_, selection_);
}

void RecordingViewer::go_live() {
  keeps_up_ = true;
  playback_.seek(kept_at_ = run().length());
}

}  // namespace shadowbox
