#include <gtest/gtest.h>

#include "core/platform/files.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

TEST(FuzzSeeds, AreAllAcceptedAndSaveOpenAndPlay) {
  for (const FuzzTarget& target : fuzz_targets()) {
    std::size_t count = 0;
    for (const auto& seed : std::filesystem::directory_iterator(target.seeds())) {
      EXPECT_EQ(refusal(target.take(must(read_file(seed.path())))), "accepted") << seed.path();
      ++count;
    }
    EXPECT_GT(count, 0) << target.name;
  }
}

}  // namespace
}  // namespace shadowbox
