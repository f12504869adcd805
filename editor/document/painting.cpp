#include "core/geometry/boxes.hpp"
#include "core/geometry/pieces.hpp"
#include "editor/document/operations.hpp"

#include <algorithm>
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {
namespace {

bool is_editable_wall(const Body& body) {
  // A ladder or spikes of an LDtk IntGrid are cells as its walls are.
  const bool is_of_cells =
      body.art.image == no_art && (body.kind == Kind::ladder || body.kind == Kind::hazard);
  return (body.kind == Kind::wall || is_of_cells) && !body.locked && !body.hidden && !is_of_tiles(body);
}

/// Whether merging it with others would lose nothing that its author gave it.
bool is_plain_wall(const Body& body) {
  const bool unnamed =
      body.name.starts_with("wall") && body.name.find_first_not_of("0123456789", 4) == std::string::npos;
  return unnamed && body.shape.is_box() &&
         body == Body{body.id, body.name, Kind::wall, body.position, body.shape};
}

Body boxed(Body body, const Box& box) {
  body.position = box.min;
  body.shape = Shape::box(box.size());
  return body;
}

bool within_size_limits(const Box& box) {
  return within_limits(box.size()) == box.size() && within_limits(box.min) == box.min;
}

/// Lays these boxes over the old bodies, adding copies of `model` or removing bodies to make up the number.
void replace(const std::vector<const Body*>& old, const std::vector<Box>& boxes, const Body& model,
             Edit& edit, std::vector<Body>& added) {
  for (std::size_t i = 0; i < std::max(old.size(), boxes.size()); ++i) {
    if (i >= boxes.size()) {
      edit.removed.push_back(old[i]->id);
    } else if (i >= old.size()) {
      added.push_back(boxed(model, boxes[i]));
    } else {
      edit.changed.push_back(boxed(*old[i], boxes[i]));
    }
  }
}

}  // namespace

Edit paint_walls(const Scene& scene, const std::vector<Box>& cells) {
  const std::vector<Box> stroke = merged_boxes(cells);
  std::vector<const Body*> touched;
  std::vector<Box> old;
  for (const Body& body : scene.bodies) {
    const Box box = at_start(body).bounds();
    if (std::ranges::any_of(stroke, [&](const Box& part) { return overlap(grown(part, 1), box); }) &&
        is_plain_wall(body)) {
      touched.push_back(&body);
      old.push_back(box);
    }
  }
  std::vector<Box> boxes = merged_boxes(stroke, old);
  if (boxes.empty()) return {};
  old.insert(old.end(), boxes.begin(), boxes.end());
  if (std::vector<Box> merged = merged_boxes(old);
      merged.size() < old.size() && std::ranges::all_of(merged, within_size_limits)) {
    boxes = std::move(merged);
  } else {
    touched.clear();
  }
  std::erase_if(boxes, [](const Box& box) { return !within_size_limits(box); });
  Edit edit;
  std::vector<Body> added;
  replace(touched, boxes, {}, edit, added);
  edit.inserted = add_bodies(scene, std::move(added)).inserted;
  return edit;
}

Edit erase_walls(const Scene& scene, const std::vector<Box>& cells) {
  const std::vector<Box> stroke = merged_boxes(cells);
  Edit edit;
  std::vector<Body> added;
  for (const Body& body : scene.bodies) {
    const auto cuts = [&](const Box& part) {
      const Shape shape = Shape::box(part.size());
      return overlap(at_start(body), {&shape, part.min});
    };
    if (!is_editable_wall(body) || std::ranges::none_of(stroke, cuts)) continue;
    const std::vector<Box> rest =
        !body.shape.is_box() ? std::vector<Box>{} : merged_boxes({at_start(body).bounds()}, stroke);
    if (std::ranges::all_of(rest, within_size_limits)) replace({&body}, rest, body, edit, added);
  }
  edit.inserted = add_bodies(scene, std::move(added)).inserted;
  return edit;
}

}  // namespace shadowbox
