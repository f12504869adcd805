#include "editor/files/preference_store.hpp"

#include <gtest/gtest.h>

#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

TEST(PreferenceStore, AWindowStoresOnlyWhatItHasChanged) {
  const TempFolder folder;
  PreferenceStore first(folder.path());
  PreferenceStore second(folder.path());
  first.values.own_overlap = "return true";
  first.values.lessons_done = 4;
  first.values.show_grid = false;
  must(first.store());
  second.values.lessons_done = 1;
  second.values.grid = 8;
  must(second.store());
  EXPECT_TRUE(Preferences::load(folder.path()) ==
              (Preferences{.grid = 8, .lessons_done = 5, .show_grid = false, .own_overlap = "return true"}));
}

}  // namespace
}  // namespace shadowbox
