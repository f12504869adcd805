#pragma once

#include <cereal/types/utility.hpp>

#include "core/search/packing.hpp"
#include "core/search/search_job.hpp"

namespace shadowbox {

/// Why a search has no answer, and the keys that led there.
using SearchFailure = std::pair<std::string, std::vector<Keys>>;

template <class Output>
SearchJob<Output>::SearchJob(Budget budget, Search search)
    : task_(BackgroundTask::start(
          [watched = std::move(budget), work = std::move(search)](BackgroundTask::Outbox& outbox) mutable {
            using Topic = BackgroundTask::Topic;
            watched.watch = [&](const Progress& progress) {
              outbox.send(Topic::progress, pack(progress));
              return !outbox.is_cancelled();
            };
            SearchFailure failure;
            try {
              work(watched, [&](const Output& output) { outbox.send(Topic::news, pack(output)); });
            } catch (const std::bad_alloc&) {
              failure.first = "it ran out of memory";
            } catch (const RefusedTick& refused) {
              failure = {refused.what(), refused.keys};
            } catch (const FalseExample& error) {
              failure.first = error.what();
            }
            outbox.send(Topic::ending, pack(failure));
          })) {}

template <class Output>
bool SearchJob<Output>::finished() {
  if (!task_->finished()) return false;
  if (auto bytes = task_->take(BackgroundTask::Topic::ending))
    std::tie(failure_, failing_keys_) = unpack<SearchFailure>(*std::move(bytes));
  return true;
}

template <class Output>
Progress SearchJob<Output>::progress() {
  if (auto bytes = task_->take(BackgroundTask::Topic::progress))
    progress_ = unpack<Progress>(*std::move(bytes));
  return progress_;
}

template <class Output>
std::optional<Output> SearchJob<Output>::take_news() {
  auto bytes = task_->take(BackgroundTask::Topic::news);
  return bytes ? std::optional{unpack<Output>(*std::move(bytes))} : std::nullopt;
}

}  // namespace shadowbox
