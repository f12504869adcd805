#include "core/formats/open_scene.hpp"
#include "core/platform/files.hpp"
#include "core/run/narration.hpp"
#include "core/sources/recording/recorded_run.hpp"
#include "tests/core/formats/maps.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

Result<std::shared_ptr<RecordedRun>> try_recording(std::string_view text, RecordingOptions options = {},
                                                   std::size_t piece = 1000) {
  auto run = std::make_shared<RecordedRun>("r", std::move(options));
  for (std::size_t start = 0; start < text.size(); start += piece) {
    if (const auto fed = run->source().feed(text.substr(start, piece)); !fed) return fed.error();
  }
  if (const auto finished = run->source().finish(); !finished) return finished.error();
  return run;
}

/// "tunnel 2 a w", for each.
std::string faults_of(const std::string& rows, RecordingOptions options = {}) {
  const auto run =
      must(try_recording("tick,name,x,y,w,h,kind,placed,gone,diameter,angle\n" + rows, std::move(options)));
  const auto& bodies = run->source().tracker().bodies();
  std::string text;
  for (const auto& [tick, event] : run->faults())
    text +=
        fmt::format("{}{} {} {}{}", text.empty() ? "" : "; ", name_of(event.kind), tick,
                    bodies[event.body].name, event.other == no_body ? "" : " " + bodies[event.other].name);
  return text;
}

TEST(Recordings, TheRecordedGamesHaveNoFaultAndOne) {
  EXPECT_THAT(must(try_recording(must(read_file(SHADOWBOX_TEST_DATA "/recordings/sound.csv"))))->faults(),
              IsEmpty());
  const auto run =
      must(try_recording(must(read_file(SHADOWBOX_TEST_DATA "/recordings/stands-up-under-a-ceiling.csv"))));
  ASSERT_EQ(run->faults().size(), 1);
  EXPECT_EQ(run->faults()[0].tick, 45);
  EXPECT_EQ(*run->faults()[0].event.text,
            "hero moved 30.8 px in one tick, after a move of 1.5 px; its height had just grown from 6 to 11, "
            "into ceiling");
}

TEST(Recordings, EachFaultIsFoundAndWhatOnlyLooksLikeOneIsNot) {
  const std::string start = "0,w,10,0,2,20,wall\n0,a,0,5,4,4\n";
  const std::vector<std::pair<std::string, const char*>> cases{
      {start + "1,a,6.005,5\n", ""},
      {start + "1,a,6.02,5\n2,a,9,5\n", "overlap 1 a w"},
      {start + "1,a,7,5,,,,true\n", ""},
      {start + "1,b,9,5,4,4\n", ""},
      {start + "1,a,13,5\n2,a,26,5\n", "tunnel 1 a w"},
      {start + "1,a,13,5,5,4\n2,a,26,5\n", "tunnel 1 a w"},
      {start + "1,a,13,21\n2,a,26,37\n", ""},  // It may have gone round the end.
      {start + "0,v,0,20,10,2,wall\n1,a,13,23\n2,a,26,41\n", "tunnel 1 a w"},
      {start + "1,w,-9,0\n2,w,-28,0\n", "tunnel 1 a w"},
      {start + "1,w,30,0\n1,a,20,5\n2,w,50,0\n2,a,40,5\n", ""},  // They travel together.
      {"0,w,10,0,2,20,one_way\n0,a,0,5,4,4\n1,a,9,5\n2,a,18,5\n", ""},
      {"0,w,10,0,2,20,wall\n0,v,0,0,9,9,wall\n1,v,2,0\n", ""},
      {start + "1,a,0,6\n2,a,0,16\n3,a,0,17\n", "teleport 2 a"},
      {start + "1,a,0,6\n50,a,0,16\n90,a,0,17\n", "teleport 50 a"},
      {start + "5,a,0,15\n10,a,0,25\n15,a,0,35\n", ""},
      {start + "1,a,,,,,,,true\n2,a,40,5\n3,a,40,5\n", ""},
      {start + "1,a,nan,5\n2,a,-inf,5\n", "not_a_number 1 a"},
      {"0,w,0,0,10,10,wall\n0,c,12,12,,,,,,10\n1,c,9,9\n", ""},
      {"0,w,0,0,10,10,wall\n0,c,12,12,,,,,,10\n1,c,8,8\n", "overlap 1 c w"},
      {"0,w,0,0,10,10,wall\n0,c,11,0,10,10\n1,c,,,,,,,,,45\n", "overlap 1 c w"},
      {"0,w,10,0,2,20,wall\n0,c,0,5,,,,,,4\n1,c,14,6\n2,c,28,7\n", "tunnel 1 c w"},
      {"0,w,10,0,2,20,wall\n0,c,0,5,,,,,,4\n1,c,14,6,,,,,,,70\n2,c,28,7\n", "tunnel 1 c w"},
      // A box that tumbles along a thin floor, and a shot that is made inside whoever fires it.
      {"0,w,0,16,99,1,wall\n0,c,0,0,16,16\n1,c,16,0,,,,,,,90\n2,c,32,0,,,,,,,180\n", ""},
      {"0,a,0,0,16,16\n1,b,0,7,2,2\n2,b,4,7\n3,b,8,7\n", ""},
      {"0,w,0,10,99,9,wall\n0,a,0,7,4,4\n1,a,1,7\n2,a,2,7.008\n3,a,3,7.016\n4,a,3,9\n", "overlap 3 a w"},
      {"0,w,0,10,99,9,wall\n0,a,0,7,4,4\n1,a,1,7\n2,a,2,6\n", ""},
      // A point goes down the seam between two tiles, and along a floor into a corner.
      {"0,v,0,10,8,8,wall\n0,w,8,10,8,8,wall\n0,p,8,4,0,0\n1,p,8,24\n2,p,8,44\n", "tunnel 1 p v"},
      {"0,v,0,10,99,8,wall\n0,w,20,0,8,10,wall\n0,p,0,10,0,0\n1,p,10,10\n2,p,20,10\n", ""},
      {"0,w,0,10,20,2,one_way\n0,a,0,6,4,4\n1,a,1,7\n2,a,2,9\n", "fall_through 1 a w"},
      {"0,w,0,10,20,2,one_way\n0,a,18,6,4,4\n1,a,20,7\n", ""},
      {"0,w,0,10,20,2,one_way\n0,a,0,8,4,4\n1,a,0,7\n2,a,0,8\n", ""}};
  for (const auto& [rows, faults] : cases) EXPECT_EQ(faults_of(rows), faults) << rows;
  const auto room = std::make_shared<const Scene>(
      make_scene(R"("model": "swept", "step": 1)",
                 R"({"name": "w", "kind": "wall", "position": [0, 20], "size": [30, 10]})", {30, 30}));
  EXPECT_EQ(faults_of("0,a,0,15,4,4\n1,a,0,17\n2,a,-1,17\n", {.over = room}), "overlap 1 a w; escape 2 a");
}

TEST(Recordings, ARunIsNotJudgedFromALossUntilItsBodyIsPlaced) {
  const auto run =
      must(try_recording("tick,name,x,y,w,h,kind,lost,placed,won\n0,w,10,0,9,9,wall\n0,a,0,0,4,4,player\n0,b,"
                         "0,20,4,4\n1,a,8,0,,,,true\n"
                         "2,a,30,0\n3,a,0,0,,,,,true\n3,b,90,20\n4,a,3,0\n5,a,7,0,,,,,,1\n"));
  ASSERT_EQ(run->faults().size(), 1);
  EXPECT_EQ(run->faults()[0].tick, 5);
  EXPECT_EQ(std::tuple(run->lost(0), run->lost(1), run->lost(2), run->lost(3)),
            std::tuple(false, true, true, false));
  EXPECT_EQ(std::pair(run->won(4), run->won(5)), std::pair(false, true));
  EXPECT_EQ(run->source().tracker().losses().unjudged_ticks, 1);
}

TEST(Recordings, OnlyALastCellThatLooksCutIsSkipped) {
  const auto last_y = [](const std::string& before, const std::string& last) {
    const auto run =
        must(try_recording("tick,name,x,y,w,h\n0,a,1,2,3,4\n1,a,1," + before + "\n2,a,1," + last));
    return run->at(run->length())->position(0).y;
  };
  EXPECT_EQ(last_y("154", "15"), 154);
  EXPECT_EQ(last_y("199", "20"), 199);
  EXPECT_EQ(last_y("154.75", "154.7"), 154.75);
  EXPECT_EQ(last_y("100", "98"), 98);
  EXPECT_EQ(last_y("154", "15\n"), 15);
}

TEST(Recordings, FilesAsTheyComeGiveTheCleanFilesResult) {
  const auto positions = [](std::string_view text, std::size_t piece) {
    const auto run = must(try_recording(text, {}, piece));
    return std::tuple{run->length(), run->at(0)->bounds(0), run->at(1)->bounds(0),
                      run->at(0)->world->body(0).name};
  };
  const auto clean = positions("tick,name,x,y,w,h\n0,a b,1.5,2,3,4\n1,a b,2.25,2,3,4\n", 1000);
  std::string wide = "\xFF\xFE";
  for (const char letter : std::string_view("tick,name,x,y,w,h\r\n0,a b,1.5,2,3,4\r\n1,a b,2.25\r\n"))
    wide += {letter, '\0'};
  const std::string spreadsheet =
      "\xEF\xBB\xBFMy game, run 3\r\n\r\nHeight;Width;Y;X;ID;Frame\r\n4;3;2;1,5;a b;0\r\n\r\n;;;2,25;a b;1";
  const std::string tabbed = "tick\tname\tx\ty\tw\th\tid\n0\t\"a b\"\t1.5\t2\t3\t4\t7\n1\ta b\t+2.25e0\n";
  const std::string typed =
      "tick, name, x, y, w, h, note\n0, a b, \"1,5\", 2, 3, 4, \"two\nlines\"\n1, a b, 2.25, 2, 3, 4,\n2, a "
      "b, 9.5, 2";
  const std::string logged =
      "Loading\n{\"tick\":0,\"name\":\"a\\u0020b\",\"x\":1.5,\"y\":2,\"w\":3,\"h\":4}\n"
      "{\"level\":\"info\"}\nfps 60\n{\"x\": 2.25, \"frame\": 1, \"id\": \"a b\", \"y\": null}\n"
      "{\"tick\":2,\"name\":\"a b\",\"x\":9";
  for (const std::string& text : {spreadsheet, tabbed, typed, logged, wide}) {
    for (const std::size_t piece : {1U, 7U, 1000U}) EXPECT_EQ(positions(text, piece), clean) << text;
  }
  EXPECT_THAT(must(try_recording("tick,name,x,y,w,h\n0,a,1,2,3,4\n1,a,1"))->source().notes(),
              ElementsAre(HasSubstr("cut short")));
}

TEST(Recordings, AnythingElseNamesTheLineAndTheColumn) {
  const std::string start = "tick,name,x,y,w,h\n0,a,1,2,3,4\n";
  const std::vector<std::pair<std::string, const char*>> cases{
      {"", "found no recording"},
      {start + "1,a,one,2\n", "line 3, column 3 (x): found \"one\", expected a number"},
      {start + "5,a,1,2\n4,a,1,2\n", "line 4, column 1 (tick): found 4 after 5"},
      {start + "0.5,a,1,2\n", "column 1 (tick): found 0.5, expected a whole number"},
      {start + "1,b,1,2\n", "line 3, column 5 (w): found nothing"},
      {start + "1,a,\"1,234\",2\n", "either of two numbers"},
      {start + "1,a,1,5,2,5,3,4\n", "Decimal commas need semicolons"},
      {start + "10000001,a,1,2\n", "over the limit of 10,000,000"},
      {start + std::string(1'100'000, 'x'), "over the limit of 1 MiB"},
      {"name,x,y\na,1,2\n", "the header has no column \"tick\""},
      {"{\"tick\":0,\"name\":\"a\",\"x\":0,\"y\":0,\"points\":[[0,0],[9,0],[1,1],[0,9]]}\n",
       "line 1, column 43 (points): expected a convex"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(refusal(try_recording(text)), HasSubstr(cause));
}

TEST(Recordings, AnySeekAgreesWithReadingInOrderAndStillBodiesCostNothing) {
  Random random(1);
  std::string text = "tick,name,x,y,w,h,gone,phase\n";
  std::vector<std::map<int, int>> expected;
  std::map<int, int> places;
  for (int tick = 0; tick < 1500; ++tick) {
    for (int row = 0; row < 8; ++row) {
      const int body =
          tick == 0 ? row : std::min(random.between(0, tick / 20 + 8), static_cast<int>(places.size()));
      places[body] = random.one_in(5) ? -1 : random.between(0, 900);
      text += fmt::format("{},{},{},{},2,2,{},{}\n", tick + 100, body, places[body], body * 9,
                          places[body] < 0, row);
    }
    expected.push_back(places);
  }
  const auto run = must(try_recording(text));
  for (int i = 0; i < 200; ++i) {
    const std::size_t tick = random.below(expected.size());
    const SnapshotPtr held = run->at(tick + 100);
    const Snapshot& snapshot = *held;
    for (const auto& [body, x] : expected[tick])
      ASSERT_EQ(snapshot.is_gone(static_cast<BodyIndex>(body))
                    ? -1
                    : snapshot.bounds(static_cast<BodyIndex>(body)).min.x,
                x)
          << tick;
  }
  EXPECT_THAT(must(try_recording("tick,name,x,y,w,h\n0,a,1,2,3,4\n1,a,1,2,3,4\n"))->at(1)->displaced(),
              IsEmpty());
}

TEST(Recordings, PhasesNotesKeysAndOtherColumnsAreKept) {
  const auto run =
      must(try_recording("tick,name,x,y,w,h,phase,note,keys,vy\n0,a,0,0,1,1\n1,a,5,0,,,move "
                         "x,,left+jump,2.5\n1,a,4,0,,,resolve x,hit a wall\n"));
  const TickRecord record = run->record(1);
  ASSERT_EQ(record.log.phases.size(), 2);
  EXPECT_EQ(phase_text(record.log.phases[1], record), "hit a wall; a x 5 → 4");
  EXPECT_EQ(record.at_phase(0)->position(0).x, 5);
  EXPECT_EQ(record.keys, (Keys{.left = true, .jump = true}));
  ASSERT_EQ(run->at(1)->numbers(0).size(), 1);
  EXPECT_EQ(run->at(1)->numbers(0)[0].name, "vy");
  EXPECT_EQ(run->at(1)->numbers(0)[0].value, 2.5);
}

TEST(Recordings, TheLayoutThatFitsTheMapIsOffered) {
  RecordingOptions options{.over = std::make_shared<const Scene>(make_scene(
                               R"("model": "swept", "step": 1)",
                               R"({"kind": "wall", "position": [0, 160], "size": [320, 32]})", {320, 192}))};
  std::string text = "tick,name,x,y,w,h\n";
  for (int tick = 0; tick < 30; ++tick) text += fmt::format("{},a,{},1.5,0.5,1\n", tick, 1 + tick / 4.0);
  options.layout = must(try_recording(text, options))->source().tracker().better_layout().value();
  const auto run = must(try_recording(text, options));
  EXPECT_EQ(run->at(9)->bounds(1).max.y, 160);
  EXPECT_FALSE(run->source().tracker().better_layout());

  // Upside down, a hero who has fallen through the floor would be in the open.
  std::string fall = "tick,name,x,y,w,h\n";
  for (int tick = 0; tick < 100; ++tick)
    fall += fmt::format("{},a,{},{},8,16\n", tick, tick, std::clamp(124 + tick, 144, 176));
  EXPECT_FALSE(must(try_recording(fall, {.over = options.over}))->source().tracker().better_layout());
}

TEST(Figures, AgreeWithTheWholePixelTestAndShowATinyGap) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    std::array<Shape, 2> shapes;
    std::deque<Corners> corners;
    std::array<Figure, 2> figures;
    const std::array places{random.point(0, 12), random.point(0, 12)};
    for (std::size_t i = 0; i < 2; ++i) {
      shapes[i] = random.one_in(4) ? Shape::circle(random.between(1, 14)) : random.shape(14);
      const Rect box = to_rect(Placed{&shapes[i], places[i]}.bounds());
      figures[i] = {box.min, box.size(), 0,
                    shapes[i].is_polygon() ? &corners.emplace_back(corners_of(shapes[i])) : nullptr,
                    shapes[i].is_circle()};
    }
    ASSERT_EQ(depth_of(figures[0], figures[1]) > 1e-9,
              overlap(Placed{shapes.data(), places[0]}, Placed{&shapes[1], places[1]}))
        << seed;
  }
  EXPECT_EQ(judge(PairView(Figure{{20.2778, 0}, {8, 6}}, Figure{{28.27781, 0}, {8, 6}})).text,
            "Separated on X by 0.00001 px");
}

}  // namespace
}  // namespace shadowbox
