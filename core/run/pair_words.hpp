// The words for a projection test.
#pragma once

#include <string>

#include "core/geometry/pair_view.hpp"

namespace shadowbox {

/// To so many significant digits, with no exponent unless it is vast or minute. 15 hide only the last bits of
/// a sum.
std::string real_text(double value, int digits = 15);

/// "X", "Y" or "(3, -4)".
std::string axis_name(Point axis);

enum class Verdict : std::uint8_t { overlapping, touching, separated };
struct PairVerdict {
  Verdict verdict = Verdict::separated;
  /// "Separated on X by 10 px".
  std::string text;
};
PairVerdict judge(const PairView& view);
inline PairVerdict judge(const Placed& a, const Placed& b) { return judge(PairView(a, b)); }

/// One of these shadows' ends.
std::string end_text(double end, const Shadows& shadows);
/// A length on their axis, as in "1.5 px".
std::string length_text(double length, const Shadows& shadows);
/// "160 > 150 and 140 < 166: 10 px shared".
std::string projection_text(const Shadows& shadows);
/// "(-26, 0)". It must have one.
std::string push_out_text(const PairView& view);

/// "x 20 → 20.28, h 6 → 11".
std::string change_text(const Figure& from, const Figure& to);

}  // namespace shadowbox
