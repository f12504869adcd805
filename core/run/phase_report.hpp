#pragma once

#include <string>
#include <vector>

#include "core/geometry/figure.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/script_code.hpp"

namespace shadowbox {

struct BodyFigure {
  BodyIndex body = 0;
  Figure figure;

  bool operator==(const BodyFigure&) const = default;
};

/// What the user's own game or script says of one of its phases, or of the line on which it failed.
struct PhaseReport {
  std::string title;
  std::string text;
  /// Each body that the phase changes, as it leaves it.
  std::vector<BodyFigure> figures;
  /// Of a script: the line, and each local variable's name and value there.
  SourceLine source;
  std::vector<std::pair<std::string, std::string>> locals;
};

}  // namespace shadowbox
