#pragma once

#include "core/scene/tiles/backdrop.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// What a tool wants shown, in field coordinates.
struct ToolPreview {
  struct Segment {
    Point from;
    Point to;
  };
  struct Note {
    std::string text;
    Point at;
    bool is_warning = false;
  };

  struct Picture {
    std::string image;
    std::optional<Color> color_key;
    Box source;
    Flips flips = 0;
    Box place;
  };

  /// Tiles that a click would paint.
  std::vector<Picture> pictures;
  std::vector<Rect> areas;
  std::vector<Segment> lines;
  /// Edges that something has snapped to.
  std::vector<Segment> guides;
  std::vector<Point> handles;
  /// Smaller handles, which add a point when dragged.
  std::vector<Point> dots;
  /// The stalk of the handle that turns a body, which is at its end.
  std::optional<Segment> knob;
  /// A body that a click would place.
  std::optional<Body> ghost;
  bool side_view = false;
  std::optional<Note> note;
};

void draw_tool_preview(Canvas& canvas, const ToolPreview& preview, ImageStore& images);

}  // namespace shadowbox
