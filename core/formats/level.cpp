#include "core/formats/level.hpp"

#include <unordered_map>

namespace shadowbox {
namespace {

using Type = Subject::Type;

void add_named(std::vector<Subject>& subjects, const std::string& what, Type type) {
  if (!what.empty()) subjects.push_back({what, type});
}

class SubjectList {
 public:
  void add(Subject subject, std::size_t cells, std::size_t objects) {
    const auto [place, fresh] = places_.try_emplace(subject.what, subjects.size());
    if (fresh) subjects.push_back(std::move(subject));
    subjects[place->second].cells += cells;
    subjects[place->second].objects += objects;
  }

  /// A name that is also the class, or the layer's, is counted once.
  void add_all(std::vector<Subject> own, const MapLayer& layer, std::size_t cells, std::size_t objects) {
    for (std::size_t i = own.size(); i-- > 0;) {
      const bool again =
          std::ranges::find(own, own[i].what, &Subject::what) - own.begin() < static_cast<std::ptrdiff_t>(i);
      own[i].depth = layer.names.size();
      if (!again && own[i].what != layer.names[0]) add(own[i], cells, objects);
    }
  }

  std::vector<Subject> subjects;

 private:
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace

std::string Subject::amount() const {
  if (cells == 0 || objects == 0) return cells > 0 ? counted(cells, "cell") : counted(objects, "object");
  return counted(cells, "cell") + ", " + counted(objects, "object");
}

Result<std::pair<std::string, Role>> parse_role(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos || equals == 0)
    return Error{in_quotes(text) + ": expected WHAT=KIND, such as Ground=wall"};
  std::string word(text.substr(equals + 1));
  std::ranges::replace(word, '-', '_');
  const auto role = parse_word(word, role_names);
  if (!role) return Error{fmt::format("{}: {}", in_quotes(text), role.error().message)};
  return std::pair{std::string(text.substr(0, equals)), static_cast<Role>(*role)};
}

std::size_t Traits::bytes() const {
  std::size_t total = sizeof(MapObject) + name.size() + type.size() + property.size();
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

std::vector<Subject> subjects_of(const MapLayer& layer, const CellKind& kind) {
  const std::string& owner = layer.names[0];
  if (!kind.name.empty()) return {{fmt::format("{}:{}", owner, kind.name), Type::value, kind.type}};
  std::vector<Subject> subjects;
  add_named(subjects, kind.type, Type::object_class);
  add_named(subjects, kind.property, Type::property);
  if (!kind.outlines.empty())
    subjects.push_back({owner + ":shapes", Type::value, "tiles with collision shapes"});
  return subjects;
}

std::vector<Subject> subjects_of(const MapLayer& layer, const MapObject& object) {
  std::vector<Subject> subjects;
  // A crate that happens to be named "wall" does not belong to that class.
  if (!parse_word(object.type, role_names) || !parse_word(object.name, role_names))
    add_named(subjects, object.name, Type::name);
  add_named(subjects, object.type, Type::object_class);
  add_named(subjects, object.property, Type::property);
  if (object.is_text) subjects.push_back({layer.names[0] + ":text", Type::value, "text objects"});
  return subjects;
}

std::vector<Subject> list_subjects(const Level& level) {
  SubjectList list;
  for (auto layer = level.layers.rbegin(); layer != level.layers.rend(); ++layer) {
    const auto counts = count_cells(*layer);
    std::size_t cells = 0;
    for (const auto& [cell, count] : counts) cells += count;
    if (cells == 0 && layer->objects.empty()) continue;
    for (std::size_t depth = 0; depth < layer->names.size(); ++depth)
      list.add({.what = layer->names[layer->names.size() - 1 - depth], .depth = depth}, cells,
               layer->objects.size());
    for (const auto& [cell, count] : counts)
      list.add_all(subjects_of(*layer, level.kinds[cell - 1]), *layer, count, 0);
    for (const MapObject& object : layer->objects) list.add_all(subjects_of(*layer, object), *layer, 0, 1);
  }
  return std::move(list.subjects);
}

}  // namespace shadowbox
