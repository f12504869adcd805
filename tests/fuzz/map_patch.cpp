#include "tests/fuzz/map_patch.hpp"

#include <stdexcept>
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/tiled/patch/map_update.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {
namespace {

/// A few bytes can ask for millions of cells, which would starve the fuzzer.
bool is_too_large_to_patch(const Scene& scene, Vec2 cell_size) {
  constexpr std::size_t most_cells = 20'000;
  auto cells = static_cast<std::size_t>(scene.field.size.x / cell_size.x + 1) *
               static_cast<std::size_t>(scene.field.size.y / cell_size.y + 1);
  for (const Layer& layer : layers_of(scene.field).layers) cells += layer.cells.size();
  return cells > most_cells || scene.bodies.size() > 300;
}

/// `turn` chooses which layer and which cell gets which edit.
void edit_every_layer(Scene& scene, Vec2 cell_size, std::size_t turn) {
  Backdrop::Content content = layers_of(scene.field);
  content.layers.insert(
      content.layers.begin(),
      {.name = "new", .cell_size = cell_size, .columns = 1, .cells = TileCells(1), .id = max_layers + 1});
  for (Layer& layer : content.layers) {
    if (++turn % 2 == 0) layer.name += " <\xC3\xA9>";
    if (turn % 3 == 0) layer.tint.a = 128;
    if (layer.cells.empty()) continue;
    // More rows reach past its last chunk, or past a finite map.
    TileCells cells(layer.cells.size() + static_cast<std::size_t>(layer.columns));
    layer.cells.each([&](std::size_t index, std::uint32_t value) { cells.set(index, value); });
    for (const std::size_t index : {turn % cells.size(), turn * 7 % cells.size(), cells.size() - 1})
      cells.set(index, static_cast<std::uint32_t>((index + turn) % (content.tiles.size() + 1)));
    layer.cells = cells;
  }
  if (turn % 5 == 0) {
    std::erase_if(scene.bodies,
                  [&](const Body& body) { return body.from_layer == content.layers.back().id; });
    content.layers.pop_back();
  }
  scene.field = with_layers(scene.field, std::move(content));
}

void edit_every_body(Scene& scene, std::size_t turn) {
  BodyId id = next_body_id(scene);
  std::vector<Body> edited;
  for (Body body : scene.bodies) {
    if (++turn % 3 == 0) {
      Body& copy = edited.emplace_back(body);
      copy.id = id++;
      copy.copy_of = std::exchange(copy.from_object, 0);
      copy.from_layer = 0;
      copy.name += "2";
    }
    if (turn % 4 == 0) continue;
    body.position = within_limits(body.position + Vec2{3, -2});
    if (turn % 2 == 0) body.name += " \"\xE2\x82\xAC\" &";
    if (turn % 5 == 0) body.shape = Shape::box({9, 7});
    if (turn % 7 == 0) body.shape = *Shape::polygon({{0, 0}, {8, 0}, {8, 8}});
    if (!body.path.empty()) body.path.push_back({1, 1});
    if (!body.properties.empty()) body.properties.back().json = turn % 2 == 0 ? "7" : "\"seven\"";
    if (body.properties.size() > 1) body.properties.erase(body.properties.begin());
    body.properties.push_back({"added " + std::to_string(turn), "true"});
    edited.push_back(std::move(body));
  }
  edited.push_back({.id = id, .name = "new", .kind = Kind::hazard, .shape = Shape::box({4, 4})});
  scene.bodies = std::move(edited);
}

}  // namespace

Result<void> patch_map_with_edits(std::string bytes, const std::filesystem::path& path) {
  const auto imported = parse_tiled_map(bytes, path);
  if (!imported) return imported.error();
  const MapLink* link = imported->contents.link.get();
  if (link == nullptr) return Error{"it is an export"};
  const Scene& scene = imported->scene;
  if (is_too_large_to_patch(scene, link->cell_size)) return Error{"it is too large"};
  const auto same = update_map(*link, path, {}, scene, scene);
  if (!same) return same.error();
  if (same->bytes != bytes) throw std::logic_error("saving with no edits gave\n" + same->bytes);
  if (!same->left_out.empty()) throw std::logic_error("saving with no edits left out " + same->left_out[0]);

  Scene edited = scene;
  edit_every_layer(edited, link->cell_size, bytes.size());
  edit_every_body(edited, bytes.size());
  auto update = update_map(*link, path, {}, scene, edited);
  // The refusal to lose a tile tells the user to make the field larger.
  if (!update && update.error().message.find("outside the field") != std::string::npos) {
    edited.field.size = within_limits(edited.field.size + link->cell_size);
    update = update_map(*link, path, {}, scene, edited);
  }
  if (update) return {};
  // An edit may take a place or an id past its limit, or a tile past the map, and that is rightly refused.
  const std::string& cause = update.error().message;
  const auto says = [&](const char* words) { return cause.find(words) != std::string::npos; };
  if (!says("limit") && !says("id: ") && !cause.starts_with("The map cannot hold"))
    throw std::logic_error(cause);
  return update.error();
}

}  // namespace shadowbox
