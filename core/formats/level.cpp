#include "core/formats/level.hpp"

#include <unordered_set>

namespace shadowbox {
void lay_over(std::vector<MapProperty>& properties, std::span<const MapProperty> over) {
  if (!properties.empty() && !over.empty()) {
    std::unordered_set<std::string_view> names;
    for (const MapProperty& property : over) names.insert(property.name);
    std::erase_if(properties, [&](const MapProperty& old) { return names.contains(old.name); });
  }
  properties.insert(properties.end(), over.begin(), over.end());
}

Box MapObject::bounds() const {
  std::optional<Box> all;
  for (const Outline& outline : outlines) {
    for (const Point point : outline.points) {
      const Box dot{nearest_pixel(point), nearest_pixel(point)};
      all = united(all.value_or(dot), dot);
    }
  }
  return all.value_or(Box{nearest_pixel(anchor), nearest_pixel(anchor)});
}

std::size_t Traits::bytes() const {
  std::size_t total = sizeof(MapObject) + name.size() + type.size() + image_name.size() + sheet_name.size();
  for (const MapProperty& property : properties)
    total += sizeof(property) + property.name.size() + property.value.size();
  for (const std::string& tag : tags) total += sizeof(std::string) + tag.size();
  for (const Outline& outline : outlines) total += sizeof(Outline) + outline.points.size() * sizeof(Point);
  return total;
}

std::uint32_t Pictures::add(const Sheet& sheet, Tile tile) {
  const auto [known, new_sheet] = sheets_.try_emplace(
      {sheet.image, sheet.color_key ? color_text(*sheet.color_key) : ""}, content.sheets.size());
  if (new_sheet) content.sheets.push_back(sheet);
  tile.sheet = known->second;
  const Box& from = tile.source;
  const Box& to = tile.place;
  const auto [found, new_tile] =
      tiles_.try_emplace({tile.sheet, tile.flips, tile.opacity, from.min.x, from.min.y, from.max.x,
                          from.max.y, to.min.x, to.min.y, to.max.x, to.max.y},
                         content.tiles.size());
  if (new_tile) content.tiles.push_back(std::move(tile));
  return found->second;
}

std::map<std::uint32_t, std::size_t> count_cells(const MapLayer& layer) {
  std::vector<std::size_t> counts;
  for (const Grid& grid : layer.grids) {
    for (const std::uint32_t cell : grid.cells) {
      if (cell >= counts.size()) counts.resize(std::size_t{cell} + 1);
      ++counts[cell];
    }
  }
  std::map<std::uint32_t, std::size_t> found;
  for (std::uint32_t cell = 1; cell < counts.size(); ++cell) {
    if (counts[cell] > 0) found.emplace_hint(found.end(), cell, counts[cell]);
  }
  return found;
}

}  // namespace shadowbox
