#pragma once

// The separating axis test as it is taught: on the shapes' own normals, each of length 1.

#include "core/lab/lab_shape.hpp"

namespace shadowbox {

/// Both shadows on any axis of length 1.
Shadows shadows_on(const LabPair& pair, Point axis);
/// How far apart the shadows are. Below 0, it is minus the shortest way out along that axis.
double gap_of(const Shadows& shadows);

struct TestedAxis {
  enum class Source : std::uint8_t { edge, corner, centres, along };

  Shadows shadows;
  Source source = Source::edge;
  /// Whose edge or corner it comes from: 0 for A and 1 for B.
  std::size_t owner = 0;
  /// The corner, or the one at which the edge starts.
  std::size_t corner = 0;
  /// The edge, or the line to a circle's centre.
  Point from;
  Point to;
};

struct AxisTest {
  explicit AxisTest(const LabPair& pair);

  /// The normals of A's edges and then of B's, one for each set of parallel ones, and then a circle's own, or
  /// the direction of two parallel segments. There is at least one.
  std::vector<TestedAxis> axes;
  /// The first on which the shadows do not overlap. Absent if the test finds that the shapes collide.
  std::optional<std::size_t> first_gap;
  /// The one with the widest gap, or else with the shortest way out.
  std::size_t best = 0;

  double gap() const { return gap_of(axes[best].shadows); }
};

/// The two convex pieces, one of each shape, that are deepest in each other or else have the least gap.
LabPair closest_pieces(const LabPair& pair);

/// The times between which A's shadow overlaps B's as A moves, where its move takes from 0 to 1. They may lie
/// beyond those, or be infinite. With `min >= max` there are none.
struct TimedAxis {
  TestedAxis axis;
  Ends times;
};

struct MovingTest {
  MovingTest(const LabPair& pair, Point move);

  std::vector<TimedAxis> axes;
  /// What all their ranges share.
  Ends times;

  bool hits() const { return times.min < times.max && times.min < 1 && times.max > 0; }
};

/// The two convex pieces that meet first as A moves, or else the closest.
LabPair first_pieces_to_meet(const LabPair& pair, Point move);
/// Whether A hits B on its way, and is clear of it at both ends. They may be concave.
bool passes_through(const LabPair& pair, Point move);

}  // namespace shadowbox
