#include "core/formats/tiled/patch/differences.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <span>
#include "core/formats/tiled/tileset_export.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/tiles/terrain.hpp"

namespace shadowbox {

namespace {

/// The names of the respects in which two things differ.
class Respects {
 public:
  Respects& add(std::string_view name, bool differs) {
    if (differs && std::ranges::count(names_, name) == 0) names_.push_back(name);
    return *this;
  }
  void list(std::string_view owner, std::vector<std::string>& lines) const {
    if (!names_.empty()) lines.push_back(fmt::format("the {} of {}", listed(names_, "and"), owner));
  }

 private:
  std::vector<std::string_view> names_;
};

/// Gives the tiles of any scene one number if they look alike.
class TileLooks {
 public:
  std::vector<std::size_t> of(const Backdrop::Content& content) {
    std::vector<std::size_t> looks;
    for (const Tile& tile : content.tiles) {
      const Sheet& sheet = content.sheets[tile.sheet];
      TileKey key = key_of(tile);
      key[0] = 0;
      const std::string image =
          image_identity(sheet.image) + (sheet.color_key ? color_text(*sheet.color_key) : "");
      looks.push_back(known_.try_emplace({image, key}, known_.size()).first->second);
    }
    return looks;
  }

 private:
  std::map<std::pair<std::string, TileKey>, std::size_t> known_;
};

/// A map's layer: one of the scene's, or several if its chunks lie far apart.
using LayerPieces = std::span<const Layer>;

std::vector<LayerPieces> layers_in(const Backdrop::Content& content) {
  std::vector<LayerPieces> all;
  for (const Layer& layer : content.layers) {
    const bool continues = !all.empty() && layer.id == 0 && !layer.cells.empty() &&
                           all.back().back().id == 0 && all.back().back().name == layer.name;
    if (continues) {
      all.back() = {all.back().data(), all.back().size() + 1};
    } else {
      all.emplace_back(&layer, 1);
    }
  }
  return all;
}

/// Each tile's top and left, and its look, in that order.
std::vector<std::array<std::int64_t, 3>> cells_in(LayerPieces pieces, const std::vector<std::size_t>& looks) {
  std::vector<std::array<std::int64_t, 3>> cells;
  for (const Layer& layer : pieces) {
    layer.cells.each([&](std::size_t index, std::uint32_t value) {
      const Vec2 corner = layer.cell_box(index).min;
      cells.push_back({corner.y, corner.x, static_cast<std::int64_t>(looks[value - 1])});
    });
  }
  if (pieces.size() > 1) std::ranges::sort(cells);
  return cells;
}

class LayerComparison {
 public:
  LayerComparison(const Scene& scene, const Scene& reopened, const Scene& imported,
                  std::vector<std::string>& lines)
      : mine_(layers_of(scene.field)),
        theirs_(layers_of(reopened.field)),
        old_(layers_of(imported.field)),
        lines_(lines) {
    TileLooks looks;
    my_looks_ = looks.of(mine_);
    their_looks_ = looks.of(theirs_);
  }

  void compare_layers() {
    std::vector<LayerPieces> left = layers_in(theirs_);
    const Layer* last = nullptr;
    bool is_reordered = false;
    for (const LayerPieces mine : layers_in(mine_)) {
      const auto theirs =
          std::ranges::find_if(left, [&](LayerPieces other) { return other[0].name == mine[0].name; });
      if (theirs == left.end()) {
        lines_.push_back("the layer " + in_quotes(mine[0].name));
        continue;
      }
      compare_settings(mine[0], theirs->front());
      compare_cells(mine, *theirs);
      is_reordered = is_reordered || (last != nullptr && theirs->data() < last);
      last = theirs->data();
      left.erase(theirs);
    }
    for (const LayerPieces theirs : left)
      lines_.push_back("the removal of the layer " + in_quotes(theirs[0].name));
    if (is_reordered) lines_.emplace_back("the order of the layers");
  }

  void compare_sheets() {
    for (std::size_t i = 0; i < mine_.sheets.size(); ++i) {
      const Sheet& mine = mine_.sheets[i];
      const Sheet* old = i < old_.sheets.size() ? &old_.sheets[i] : nullptr;
      const std::string name = "the tileset " + in_quotes(mine.name);
      const auto is_namesake = [&](const Sheet& other) {
        return other.name == mine.name && image_identity(other.image) == image_identity(mine.image);
      };
      auto theirs = std::ranges::find_if(theirs_.sheets, [&](const Sheet& other) {
        return is_namesake(other) && is_sliced_alike(mine, other);
      });
      if (theirs == theirs_.sheets.end()) theirs = std::ranges::find_if(theirs_.sheets, is_namesake);
      if (theirs != theirs_.sheets.end()) {
        compare_traits(mine, *theirs, old).add("slicing", !is_sliced_alike(mine, *theirs)).list(name, lines_);
      } else if (old == nullptr || mine != *old) {
        // An import leaves out a sheet whose image is missing, once nothing uses it.
        lines_.push_back(name);
      }
    }
  }

 private:
  static bool is_sliced_alike(const Sheet& a, const Sheet& b) {
    return std::tie(a.color_key, a.tile_size, a.margin, a.spacing, a.offset) ==
           std::tie(b.color_key, b.tile_size, b.margin, b.spacing, b.offset);
  }

  static Respects compare_traits(const Sheet& mine, const Sheet& theirs, const Sheet* old) {
    const std::vector<Piece> whole_tile{{{}, Shape::box(mine.tile_size)}};
    const auto shapes_of_tile = [&](const TileTraits& traits) {
      return traits.shapes.empty() ? whole_tile : traits.shapes;
    };
    Respects respects;
    for (const Sheet* sheet : {&mine, &theirs}) {
      for (const auto& entry : sheet->traits) {
        const Vec2 corner{entry.first.second, entry.first.first};
        const TileTraits& a = mine.traits_at(corner);
        const TileTraits& b = theirs.traits_at(corner);
        // A tile that no cell holds has no role in an import. A new tileset has its roles as classes.
        const bool has_chosen_role = old != nullptr && a.role != old->traits_at(corner).role;
        // Tiled's terrains have no tile that joins nothing. The built-in ones are not the user's work.
        const bool is_lone_builtin =
            mine.image == builtin_tiles && a.joins == 0 && a == builtin_sheet().traits_at(corner);
        respects.add("roles", has_chosen_role && a.role != b.role)
            .add("shapes", shapes_of_tile(a) != shapes_of_tile(b))
            .add("animations", a.frames != b.frames)
            .add("terrains", !is_lone_builtin &&
                                 (a.terrain != b.terrain || visible_joins(a.joins) != visible_joins(b.joins)))
            .add("properties", (old != nullptr && a.tiled != b.tiled) || a.unknown != b.unknown);
      }
    }
    return respects.add("properties", old != nullptr && mine.tiled != theirs.tiled)
        .add("other keys", mine.unknown != theirs.unknown);
  }

  void compare_settings(const Layer& mine, const Layer& theirs) {
    const auto old = old_.find_layer(mine.id);
    const bool has_chosen_role = mine.role != (old ? old_.layers[*old].role : std::nullopt);
    const auto same_stamp = [this](const Stamp& a, const Stamp& b) {
      return my_looks_[a.tile] == their_looks_[b.tile] && a.place == b.place && a.rotation == b.rotation;
    };
    Respects()
        .add("opacity or tint", mine.tint != theirs.tint)
        .add("visibility", mine.hidden != theirs.hidden)
        .add("lock", mine.locked != theirs.locked)
        .add("parallax", mine.parallax != theirs.parallax)
        .add("place in front of the bodies", mine.in_front != theirs.in_front)
        .add("role", has_chosen_role && mine.role != theirs.role)
        .add("cell size", !mine.cells.empty() && mine.cell_size != theirs.cell_size)
        .add("pictures", mine.repeat_x != theirs.repeat_x || mine.repeat_y != theirs.repeat_y ||
                             !std::ranges::equal(mine.stamps, theirs.stamps, same_stamp))
        .add("properties", old && mine.tiled != theirs.tiled)
        .add("other keys", mine.unknown != theirs.unknown)
        .list("the layer " + in_quotes(mine.name), lines_);
  }

  void compare_cells(LayerPieces mine, LayerPieces theirs) {
    std::vector<std::array<std::int64_t, 3>> odd;
    std::ranges::set_symmetric_difference(cells_in(mine, my_looks_), cells_in(theirs, their_looks_),
                                          std::back_inserter(odd));
    const auto repeats = std::unique(
        odd.begin(), odd.end(), [](const auto& a, const auto& b) { return a[0] == b[0] && a[1] == b[1]; });
    if (const std::size_t count = static_cast<std::size_t>(repeats - odd.begin()); count > 0)
      lines_.push_back(fmt::format("{} of {}, from ({}, {})", counted(count, "tile"), in_quotes(mine[0].name),
                                   odd[0][1], odd[0][0]));
  }

  const Backdrop::Content& mine_;
  const Backdrop::Content& theirs_;
  const Backdrop::Content& old_;
  std::vector<std::string>& lines_;
  std::vector<std::size_t> my_looks_;
  std::vector<std::size_t> their_looks_;
};

void add_rule_differences(const Rules& mine, const Rules& theirs, std::vector<std::string>& lines) {
  if (mine == theirs) return;
  std::vector<std::string_view> keys;
  for (const Parameter& parameter : parameters()) {
    if (parameter.get(mine) != parameter.get(theirs)) keys.push_back(parameter.key);
  }
  lines.push_back(keys.empty() ? "the rules' script or other keys"
                               : fmt::format("the rules ({}); File has Save the rules for the whole game",
                                             listed(keys, "and")));
}

}  // namespace

std::string image_identity(const std::string& image) {
  return image.ends_with(builtin_tiles_file) ? std::string(builtin_tiles) : image;
}

Differences differences_between(const Scene& scene, const Scene& reopened, const Scene& imported) {
  Differences differences;
  add_body_differences(scene, reopened, imported, differences);
  std::vector<std::string>& lines = differences.lines;
  LayerComparison layers(scene, reopened, imported, lines);
  layers.compare_layers();
  layers.compare_sheets();
  // Whatever else a field or its backdrop has is compared whole.
  const auto rest_of = [](const Field& field) {
    Backdrop::Content content = layers_of(field);
    content.sheets.clear();
    content.tiles.clear();
    content.layers.clear();
    Field rest = with_layers(field, std::move(content));
    rest.size = {};
    return rest;
  };
  Respects()
      .add("size", scene.field.size != reopened.field.size)
      .add("background or other settings", rest_of(scene.field) != rest_of(reopened.field))
      .list("the field", lines);
  add_rule_differences(scene.rules, reopened.rules, lines);
  if (scene.about != reopened.about) lines.emplace_back("the scene's name, note, keys or next level");
  return differences;
}

}  // namespace shadowbox
