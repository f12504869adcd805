#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace shadowbox {

/// Work that goes on beside the window: on a thread, or in a browser in a worker that is given a copy of the
/// program's memory. So the work must own all that it reads, and only bytes come back from it.
class BackgroundTask {
 public:
  /// Only the latest message on each is kept. One on `progress` may be dropped.
  enum class Topic : std::uint8_t { progress, news, ending };
  static constexpr std::size_t topics = 3;

  /// The work's side.
  class Outbox {
   public:
    virtual ~Outbox() = default;
    virtual void send(Topic topic, std::string bytes) = 0;
    /// Once it is true, it stays so.
    virtual bool is_cancelled() = 0;
  };
  using Work = std::function<void(Outbox&)>;

  static std::unique_ptr<BackgroundTask> start(Work work);
  /// Ends the work.
  virtual ~BackgroundTask() = default;

  virtual void cancel() = 0;
  /// Whether all its messages have come. A worker that the browser has ended has finished too.
  virtual bool finished() const = 0;
  /// The latest message, unless that has been taken.
  virtual std::optional<std::string> take(Topic topic) = 0;
};

}  // namespace shadowbox
