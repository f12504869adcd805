#pragma once

#include "editor/document/prompts.hpp"
#include "editor/files/preferences.hpp"
#include "editor/lab/lab_drag.hpp"

namespace shadowbox {

/// The lab and the lessons. While one is open it has the whole window, and the scene waits behind it
/// unchanged.
class Learning {
 public:
  Learning(Preferences& preferences, Prompts& prompts) : preferences_(preferences), prompts_(prompts) {}

  /// At the first lesson that is not yet done.
  void open_course();
  /// From 0.
  void open_course_lesson(std::size_t index);
  /// Of a scene that has a lesson. `source` is how it can be opened again, or empty.
  void open_lesson(const Scene& scene, std::string source);
  /// With two shapes to begin with.
  void open_free_lab();
  void open_lab(Lab pair);
  void close();

  /// Absent unless the lesson is one of the built-in course.
  std::optional<std::size_t> course_index() const;
  static const std::string& course_title(std::size_t index);
  bool is_course_lesson_done(std::size_t index) const;
  const std::string& source() const { return source_; }
  bool can_go_back() const { return !earlier_.empty() || course_index() > 0; }
  void go_back();
  /// After the last lesson comes the free lab.
  void go_on();
  /// Puts everything back as it was when this was opened.
  void start_again();

  /// The learner's `overlap`, which is kept between launches.
  std::string& code();
  /// Tries it on every pair, and shows the simplest on which it is wrong.
  void examine();
  void show_wrong_pair(std::size_t group);
  /// Keeps up with what the learner has just done.
  void update();

  std::optional<Lab> lab;
  std::optional<LabDrag> drag;

 private:
  bool open_source(const std::string& source);

  Preferences& preferences_;
  Prompts& prompts_;
  std::optional<Lab> at_first_;
  std::string source_;
  /// The lessons that led here.
  std::vector<std::pair<std::string, Lab>> earlier_;
};

}  // namespace shadowbox
