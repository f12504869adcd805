#include <fstream>

#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(RecordingViewer, OpensAtTheFirstFaultAndStepsThroughItsPhasesButChangesNothing) {
  Driver user;
  user.click("menu.Presets");
  user.click("menu.Your code");
  user.click("menu.ceiling-bug.open");
  user.wait(0.1);
  const Cursor& cursor = user.editor.playback.cursor();
  EXPECT_EQ(cursor.tick(), 70);
  EXPECT_TRUE(user.shows("recording.fault0") && user.shows("pair.verdict"));
  user.press(',');
  user.press(',');
  EXPECT_THAT(user.words(), Contains(HasSubstr("hero moved")).Times(0)) << "the fault is still to come";
  EXPECT_TRUE(user.editor.shown.snapshot().view(2, 1).push_out)
      << "after it moves and before it is put right";
  user.drag_field({96, 78}, {20, 20});
  user.press(key::function(3));
  user.press(key::right);
  EXPECT_EQ(user.editor.mode(), Mode::debug);
  EXPECT_FALSE(user.editor.editing.document().modified());
  EXPECT_EQ(user.editor.shown.snapshot().bounds(1).min.x, 64);
  user.click("tabs.plots");
  user.press(' ');
  user.wait(1);
  EXPECT_EQ(user.editor.playback.halt_reason(), "the recording ends here");
  user.editor.opener.open("classic");
  user.settle();
  EXPECT_FALSE(user.editor.viewer.is_open());
}

TEST(RecordingViewer, FollowsAGrowingFileUntilPausedOrAtABreakpointAndStartsAgainWithIt) {
  const TempFolder folder;
  const std::string path = folder.write("r.csv", "tick,name,x,y,w,h\n0,a,0,0,4,4\n").string();
  const auto write = [&](const char* rows) { std::ofstream(path, std::ios::app) << rows; };
  Driver user;
  user.editor.open_recording(path, {}, true);
  user.settle();
  const Cursor& cursor = user.editor.playback.cursor();
  write("1,a,1,0\n2,b,9,0,4,4\n3,a,2");
  user.wait(0.1);
  EXPECT_EQ(cursor.tick(), 1);
  user.press(' ');
  write(",0\n4,a,3,0\n");
  user.wait(0.1);
  EXPECT_EQ(cursor.tick(), 1);
  user.click("recording.live");
  EXPECT_EQ(cursor.tick(), 3);
  user.editor.playback.breakpoints.events = mask_of(EventKind::overlap);
  write("5,a,6,0\n6,a,6,1\n7,a,6,2\n");
  user.wait(0.1);
  EXPECT_EQ(cursor.tick(), 5);
  EXPECT_THAT(user.editor.selection.ids(), ElementsAre(1, 2));
  folder.write("r.csv", "tick,name,x,y,w,h\n");
  user.wait(0.1);
  EXPECT_EQ(cursor.run().length(), 0);
}

TEST(RecordingViewer, ADroppedMapGoesUnderneathAndOneClickMakesTheBodiesFit) {
  const TempFolder folder;
  Driver user;
  user.send({.type = InputEvent::Type::drop,
             .text = folder.write("r.csv", "tick,name,x,y,w,h\n0,a,50,32,10,20\n1,a,51,32\n").string()});
  user.wait(0.1);
  user.send(
      {.type = InputEvent::Type::drop,
       .text = folder
                   .write("s.json", scene_text(R"("model": "swept", "step": 1)",
                                               R"({"kind": "wall", "position": [0, 160], "size": [320, 32]})",
                                               {320, 192}))
                   .string()});
  user.wait(0.1);
  user.click("recording.fit");
  user.wait(0.1);
  EXPECT_EQ(user.editor.shown.snapshot().bounds(1).max.y, 160);
}

TEST(RecordingViewer, ZoomsIntoAGapOfAHundredThousandth) {
  const TempFolder folder;
  Driver user;
  user.editor.open_recording(
      folder.write("r.csv", "tick,name,x,y,w,h\n0,a,0,0,10,10\n0,b,10.00001,0,10,10\n").string());
  user.settle();
  user.press('Z');
  user.press('Z');
  EXPECT_THAT(user.words(), Contains("gap 0.00001 px"));
}

}  // namespace
}  // namespace shadowbox
