// The lab's test, and the trial of a learner's own.
#include <gmock/gmock.h>

#include "assets/assets.hpp"
#include "core/lab/axis_test.hpp"
#include "core/sources/script/own_overlap.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

LabShape random_lab_shape(Random& random, bool may_be_concave) {
  auto form = static_cast<LabForm>(random.below(lab_form_names.size()));
  if (form == LabForm::concave && !may_be_concave) form = LabForm::circle;
  return shape_in_form(form, to_point(random.point(0, 9000)) * 0.01, random.between(500, 5000) * 0.01)
      .turned(random.between(0, 36'000) * 0.01);
}

/// With no projection: they meet if a point of either outline is in the other, or two edges cross.
bool shapes_meet(const LabPair& pair) {
  for (std::size_t i = 0; i < 2; ++i) {
    const LabShape& other = pair[1 - i];
    if (pair[i].is_circle()) return other.distance_to(pair[i].centre) < pair[i].radius;
    if (!other.is_circle() && other.distance_to(pair[i].corners[0]) == 0) return true;
  }
  const auto side = [](Point from, Point to, Point point) {
    return dot(perpendicular(to - from), point - from) > 0;
  };
  const std::vector<Point>& a = pair[0].corners;
  const std::vector<Point>& b = pair[1].corners;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      const Point p = a[(i + 1) % a.size()];
      const Point q = b[(j + 1) % b.size()];
      if (side(a[i], p, b[j]) != side(a[i], p, q) && side(b[j], q, a[i]) != side(b[j], q, p)) return true;
    }
  }
  return false;
}

TEST(Lab, FindsAGapExactlyWhenTheShapesDoNotMeetOnceTheyAreSplit) {
  Random random(1);
  int misjudged = 0;
  for (int i = 0; i < 3000; ++i) {
    const LabPair pair{random_lab_shape(random, true), random_lab_shape(random, true)};
    ASSERT_EQ(!AxisTest(closest_pieces(pair)).first_gap, shapes_meet(pair)) << i;
    misjudged += !AxisTest(pair).first_gap && !shapes_meet(pair) ? 1 : 0;
  }
  EXPECT_GT(misjudged, 10);
}

TEST(Lab, NoAxisHasAGapUnlessANormalDoesAndNoneHasAShorterWayOut) {
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    const LabPair pair{random_lab_shape(random, false), random_lab_shape(random, false)};
    const AxisTest test(pair);
    if (test.first_gap) continue;
    for (int degrees = 0; degrees < 180; ++degrees)
      ASSERT_LE(gap_of(shadows_on(pair, rotated({1, 0}, degrees))), test.gap() + 1e-9) << i;
    const Shadows& best = test.axes[test.best].shadows;
    ASSERT_FALSE(shapes_meet({pair[0].moved(best.axis * (way_out(best) * 1.001)), pair[1]})) << i;
    ASSERT_TRUE(shapes_meet({pair[0].moved(best.axis * (way_out(best) * 0.999)), pair[1]})) << i;
  }
}

TEST(Lab, TheRangesOfTimesShareJustThoseAtWhichTheShapesMeet) {
  Random random(3);
  for (int i = 0; i < 600; ++i) {
    const LabPair pair{random_lab_shape(random, false), random_lab_shape(random, false)};
    const Point move = to_point(random.point(-150, 150));
    const Ends times = MovingTest(pair, move).times;
    for (int step = 0; step <= 50; ++step) {
      const double time = step / 50.0;
      ASSERT_EQ(times.min < time && time < times.max, shapes_meet({pair[0].moved(move * time), pair[1]}))
          << i << ' ' << time;
    }
  }
}

TEST(Lab, TheFirstPiecesToMeetGiveTheTimeAtWhichConcaveShapesDo) {
  Random random(4);
  int passes = 0;
  for (int i = 0; i < 300; ++i) {
    const LabPair pair{random_lab_shape(random, true),
                       shape_in_form(LabForm::concave, {45, 45}, 40).turned(i)};
    const Point move = to_point(random.point(-150, 150));
    const MovingTest test(first_pieces_to_meet(pair, move), move);
    const auto meet_at = [&](double time) { return shapes_meet({pair[0].moved(move * time), pair[1]}); };
    const double first = test.hits() ? std::max(test.times.min, 0.0) : 1;
    for (int step = 0; step / 40.0 < first; ++step) ASSERT_FALSE(meet_at(step / 40.0)) << i;
    ASSERT_TRUE(!test.hits() || meet_at(first + 1e-6)) << i;
    ASSERT_EQ(passes_through(pair, move), test.hits() && !meet_at(0) && !meet_at(1)) << i;
    passes += passes_through(pair, move) ? 1 : 0;
  }
  EXPECT_GT(passes, 0);
}

TEST(Lab, SegmentsOnOneLineAreApartUntilTheirEndsMeet) {
  for (const double degrees : {0.0, 30.0, 90.0}) {
    const LabShape segment = shape_in_form(LabForm::segment, {}, 10).turned(degrees);
    const Point along = segment.corners[1] - segment.corners[0];
    EXPECT_NEAR(AxisTest({segment, segment.moved(along * 3)}).gap(), 2 * length(along), 1e-9);
    EXPECT_EQ(AxisTest({segment, segment.moved(along * 0.5)}).gap(), 0);
  }
}

TEST(Lab, PiecesJoinIntoTheOutlineThatTheyWereSplitFrom) {
  const LabShape hook = shape_in_form(LabForm::concave, {}, 40).turned(20);
  ASSERT_GT(hook.pieces().size(), 1);
  EXPECT_THAT(joined(hook.pieces()).value().corners, testing::UnorderedElementsAreArray(hook.corners));
  EXPECT_FALSE(joined({hook.pieces()[0], hook.pieces()[1].moved({99, 0})}));
}

/// Our version, with each of these texts replaced by the one after it.
std::string solution_with(std::initializer_list<std::string_view> changes) {
  std::string code(asset("lessons/solution.lua"));
  for (const auto* change = changes.begin(); change != changes.end(); change += 2)
    code.replace(code.find(change[0]), change[0].size(), change[1]);
  return code;
}

/// The name of the first group that it fails, or "none".
std::string_view first_failure(const std::string& code) {
  const std::vector<GroupResult> results = examine_own_overlap(code);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!results[i].first_wrong) continue;
    const ExamPair& pair = exam_groups()[i].pairs[*results[i].first_wrong];
    EXPECT_NE(ask_own_overlap(code, pair.shapes).overlaps, pair.overlaps);
    return exam_groups()[i].name;
  }
  return "none";
}

TEST(OwnOverlap, EachPairHasTheAnswerThatItsShapesGive) {
  for (const ExamGroup& group : exam_groups()) {
    for (const ExamPair& pair : group.pairs) {
      const double gap = AxisTest(pair.shapes).gap();
      ASSERT_EQ(pair.overlaps, gap != 0 && shapes_meet(pair.shapes)) << group.name;
    }
  }
}

TEST(OwnOverlap, RightVersionsPassHoweverTheyRound) {
  EXPECT_EQ(first_failure(solution_with({})), "none");
  EXPECT_EQ(first_failure(solution_with(
                {"nx, ny = nx / length, ny / length", "nx, ny = nx * (1 / length), ny * (1 / length)"})),
            "none");
  EXPECT_EQ(first_failure(solution_with(
                {"nx, ny = nx / length, ny / length", "", "return d - shape.radius, d + shape.radius",
                 "local r = shape.radius * math.sqrt(nx * nx + ny * ny) return d - r, d + r"})),
            "none");
  EXPECT_EQ(first_failure(solution_with({"p.y - q.y, q.x - p.x", "q.y - p.y, p.x - q.x"})), "none");
}

TEST(OwnOverlap, EachWrongVersionIsCaughtInTheGroupThatExplainsIt) {
  const std::vector<std::pair<std::string_view, std::string>> wrong{
      {"Boxes", std::string(asset("lessons/starter.lua"))},
      {"Boxes", solution_with({"a1 <= b0 or b1 <= a0", "a1 <= b0 and b1 <= a0"})},
      {"Boxes", solution_with({"math.huge, -math.huge", "0, 0"})},
      {"Polygons", solution_with({"math.huge, -math.huge", "math.huge, 0"})},
      {"Boxes", solution_with({"  return true\nend", "end"})},
      {"Boxes",
       solution_with({"a1 <= b0 or b1 <= a0", "not (a0 >= b0 and a0 < b1 or a1 > b0 and a1 <= b1)"})},
      {"Touching", solution_with({"a1 <= b0 or b1 <= a0", "a1 < b0 or b1 < a0"})},
      {"Parallel edges", solution_with({"a1 <= b0 or b1 <= a0", "a1 <= b0 or b1 < a0"})},
      {"Touching", solution_with({"ipairs({a, b})", "ipairs({a})"})},
      {"Polygons", solution_with({"p.y - q.y, q.x - p.x", "q.x - p.x, q.y - p.y"})},
      {"Polygons", solution_with({"p.y - q.y, q.x - p.x", "q.y - p.y, q.x - p.x"})},
      {"Polygons", solution_with({"shape[i % #shape + 1]", "shape[math.min(i + 1, #shape)]"})},
      {"Polygons", solution_with({"shape[i % #shape + 1]", "shape[i > 2 and i or i + 1]"})},
      {"Polygons",
       solution_with({"has_gap(a, b, p.y - q.y, q.x - p.x)", "has_gap(a, b, 1, 0) or has_gap(a, b, 0, 1)"})},
      {"Polygons", solution_with({"a1 <= b0 or b1 <= a0", "a1 <= b0 + 0.5 or b1 <= a0 + 0.5"})},
      {"Two circles",
       solution_with({"if length == 0 then return false end", "if length == 0 then return true end"})},
      {"Two circles", solution_with({"nx, ny = nx / length, ny / length", ""})},
      {"Two circles",
       solution_with({"d - shape.radius, d + shape.radius", "d - shape.radius / 2, d + shape.radius / 2"})},
      {"A circle and an edge", solution_with({"if b.radius then a, b = b, a end", ""})},
      {"A circle near a corner", solution_with({"d < least", "least == math.huge"})},
      {"A circle and an edge",
       solution_with({"if a.radius then\n    local p", "if a.radius and b.radius then\n    local p"})},
  };
  for (const auto& [group, code] : wrong) EXPECT_EQ(first_failure(code), group) << code;
}

TEST(OwnOverlap, ErrorsAndEndlessLoopsAreToldWithTheirLine) {
  const LabPair pair = exam_groups()[0].pairs[0].shapes;
  const auto error_of = [&](const char* code) { return ask_own_overlap(code, pair).error.value().text(); };
  EXPECT_THAT(error_of("\nfunction overlap(a, b) return a.z.z end"),
              testing::HasSubstr("overlap.lua:2: attempt to index"));
  EXPECT_THAT(error_of("function overlap("), testing::HasSubstr("overlap.lua:1:"));
  EXPECT_THAT(error_of("function overlap() while true do end end"),
              testing::HasSubstr("overlap is over its limit"));
  EXPECT_THAT(error_of("local function overlap() end"), testing::HasSubstr("must not be local"));
  EXPECT_THAT(error_of("io.open('x')"), testing::HasSubstr("overlap.lua:1:"));
  EXPECT_THAT(ask_own_overlap("function overlap(a) print(#a) end", pair).printed, testing::ElementsAre("4"));
}

}  // namespace
}  // namespace shadowbox
