#include "core/formats/level/level.hpp"

#include <fmt/format.h>
#include <unordered_set>

#include "core/io/json/json_writer.hpp"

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
    total += sizeof(property) + property.name.size() + property.value.size() + property.typed.size();
  for (const std::string& tag : tags) total += sizeof(std::string) + tag.size();
  for (const Outline& outline : outlines) total += sizeof(Outline) + outline.points.size() * sizeof(Point);
  return total;
}

Properties own_values_of(const Traits& traits) {
  Properties values;
  for (const MapProperty& property : traits.properties) {
    if (!property.is_member)
      values.push_back({property.name, property.is_text ? json_string(property.value) : property.value});
  }
  return values;
}

std::uint32_t Pictures::add_sheet(const Sheet& sheet) {
  const auto [known, is_new] = sheets_.try_emplace(
      fmt::format("{} {} {} {} {} {} {} {}\n{}", sheet.color_key ? color_text(*sheet.color_key) : "",
                  sheet.tile_size.x, sheet.tile_size.y, sheet.margin, sheet.spacing, sheet.offset.x,
                  sheet.offset.y, sheet.name, sheet.image),
      content.sheets.size());
  if (is_new) content.sheets.push_back(sheet);
  return known->second;
}

std::uint32_t Pictures::add(const Sheet& sheet, Tile tile) {
  tile.sheet = add_sheet(sheet);
  const auto [found, new_tile] = tiles_.try_emplace(key_of(tile), content.tiles.size());
  if (new_tile) content.tiles.push_back(std::move(tile));
  return found->second;
}

std::map<std::uint32_t, std::size_t> count_cells(const MapLayer& layer) {
  std::vector<std::size_t> counts;
  for (const Grid& grid : layer.grids) {
    grid.cells.each([&](std::size_t, std::uint32_t cell) {
      if (cell >= counts.size()) counts.resize(std::size_t{cell} + 1);
      ++counts[cell];
    });
  }
  std::map<std::uint32_t, std::size_t> found;
  for (std::uint32_t cell = 1; cell < counts.size(); ++cell) {
    if (counts[cell] > 0) found.emplace_hint(found.end(), cell, counts[cell]);
  }
  return found;
}

}  // namespace shadowbox
