#pragma once

// Runs a learner's own `overlap(a, b)`, in the same sandbox as any script.

#include "core/lab/exam_pairs.hpp"
#include "core/scene/script_code.hpp"

namespace shadowbox {

struct OwnAnswer {
  /// Absent if it failed.
  std::optional<bool> overlaps;
  /// Whether it came to its end with no `return`, which counts as false.
  bool is_nil = false;
  std::optional<ScriptError> error;
  /// The first few lines that it printed.
  std::vector<std::string> printed;
};

OwnAnswer ask_own_overlap(const std::string& code, const LabPair& pair);

struct GroupResult {
  std::size_t right = 0;
  /// The simplest pair on which it is wrong or fails. The group is not tried past a failure.
  std::optional<std::size_t> first_wrong;
};

/// One for each of `exam_groups`.
std::vector<GroupResult> examine_own_overlap(const std::string& code);

}  // namespace shadowbox
