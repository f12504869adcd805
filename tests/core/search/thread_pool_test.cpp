#include <gtest/gtest.h>

#include <atomic>

#include "core/search/thread_pool.hpp"

namespace shadowbox {
namespace {

TEST(ThreadPools, ThreadsDoEachJobOnceAndAlwaysEnd) {
  for (int round = 0; round < 500; ++round) {
    std::atomic<std::size_t> sum = 0;
    ThreadPool(4).run(8, [&](std::size_t job, std::size_t /*worker*/) { sum += job + 1; });
    ASSERT_EQ(sum, 36);
  }
}

}  // namespace
}  // namespace shadowbox
