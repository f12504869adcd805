#pragma once

#include "core/lab/axis_test.hpp"
#include "core/sources/script/own_overlap.hpp"
#include "editor/view/camera.hpp"

namespace shadowbox {

/// One step of the test, as the lab walks through it.
struct LabStep {
  enum class Line : std::uint8_t { edge, normal, shadow_a, shadow_b, compare, apart, collide };

  Line line = Line::edge;
  std::size_t axis = 0;
};
/// From the first edge to the `return`.
std::vector<LabStep> steps_of(const AxisTest& test);

/// What the lab's pointer can take hold of.
struct LabGrip {
  enum class Part : std::uint8_t { shape, corner, rim, knob, lamp, move };

  Part part = Part::shape;
  std::size_t shape = 0;
  std::size_t corner = 0;

  bool operator==(const LabGrip&) const = default;
};

/// Two shapes, and how they are being studied. It is no part of any scene, and nothing in it is saved.
class Lab {
 public:
  Lab(LabPair pair, std::array<std::string, 2> their_names, Point a_move = {});
  /// A is the scene's first body, and B its second, joined with any later ones that share its edges.
  static Result<Lab> of_lesson(const Scene& scene);

  /// The shapes that the test is run on. Once they are split, those are the two pieces that decide.
  LabPair tested() const;
  AxisTest test() const { return AxisTest(tested()); }
  /// Above 0 if they are apart, whether they are convex or not.
  double true_gap() const { return AxisTest(closest_pieces(shapes)).gap(); }
  /// Whether the test says that they overlap though they do not, as it may of a concave shape.
  bool is_misjudged() const { return !test().first_gap && true_gap() >= 0; }
  Point lamp_axis() const { return rotated({1, 0}, lamp_degrees); }
  /// With `snaps`, it goes onto any normal that is near.
  void turn_lamp_to(double degrees, bool snaps);
  /// The one that the user chose, or else the one that decides.
  std::size_t axis_on_show(const AxisTest& of_test) const;
  LabStep step_on_show(const AxisTest& of_test) const;

  /// Puts other shapes in, and brings them into view.
  void set_shapes(LabPair pair);
  void set_area(const Rect& area, double scale);
  /// Brings the shapes into view, and keeps that part in view until the user moves the camera.
  void fit();
  /// From the middle of the view to the line on which the shadows fall, on the screen.
  double wall_distance(Point aside) const;

  /// Notes whether the lesson's task is done. Once it is, it stays so.
  void check_task();

  LabPair shapes;
  std::array<std::string, 2> names;
  LabView view = LabView::axes;
  double lamp_degrees = 0;
  std::size_t step = 0;
  std::optional<std::size_t> chosen_axis;
  bool is_split = false;
  /// Of A, and how far along it A is shown, from 0 to 1.
  Point move;
  double time = 0;

  /// Of the learner's code, when it was last tested.
  std::vector<GroupResult> exam;
  /// The group whose simplest wrong pair was last put on show.
  std::optional<std::size_t> exam_group;
  /// What that code says of the shapes, and the shapes that it said it of.
  std::optional<std::pair<LabPair, OwnAnswer>> own_answer;
  std::string examined_code;
  bool shows_solution = false;

  /// It has a lesson unless this is the free lab.
  About about;
  bool is_done = false;

  Camera camera;
  double scale = 1;
  bool is_fitted = true;
  /// What the pointer is on or holds.
  std::optional<LabGrip> grip;

 private:
  bool is_task_met(LessonTask task) const;

  /// The part of the plane that is kept in view.
  Rect frame_;
};

/// "A1" for A's first corner.
std::string corner_name(std::size_t shape, std::size_t corner);
/// Where an axis comes from, as in "edge A1–A2".
std::string source_name(const LabPair& pair, const TestedAxis& axis);
/// In pixels, with as many decimals as it takes to tell it from 0.
std::string lab_number(double value);

}  // namespace shadowbox
