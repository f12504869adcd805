#pragma once

// The pairs on which a learner's own test is tried.

#include <string_view>

#include "core/lab/lab_shape.hpp"

namespace shadowbox {

struct ExamPair {
  /// With whole numbers only.
  LabPair shapes;
  /// By the built-in rules' own test, which is exact.
  bool overlaps = false;
};

struct ExamGroup {
  std::string_view name;
  /// What is most often wrong with a version that fails here.
  std::string_view hint;
  /// The simplest first.
  std::vector<ExamPair> pairs;
};

/// The same on every run, with the simplest group first. A pair that only touches does so on X or on Y, where
/// doubles are exact. Every other is well clear of touching, so that no right version fails by its rounding.
const std::vector<ExamGroup>& exam_groups();

}  // namespace shadowbox
