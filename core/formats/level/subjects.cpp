#include "core/formats/level/subjects.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <unordered_map>

#include "core/geometry/boxes.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

using SubjectType = Subject::Type;

void add_named(std::vector<Subject>& subjects, const std::string& what, SubjectType type) {
  if (!what.empty()) subjects.push_back({what, type});
}

void add_properties(std::vector<Subject>& subjects, const std::vector<MapProperty>& properties) {
  for (const MapProperty& property : properties) {
    if (property.value.size() <= max_layer_name)
      subjects.push_back({property.name + ':' + property.value, SubjectType::property});
  }
}

/// `Ground:#3-7,12` has the layer Ground and six numbers. Any other text has none.
std::pair<std::string, std::vector<Interval>> tile_numbers_in(std::string_view what) {
  const std::size_t mark = what.rfind('#');
  if (mark == std::string_view::npos || (mark > 0 && what[mark - 1] != ':')) return {};
  std::vector<Interval> numbers;
  for (std::size_t start = mark + 1; start <= what.size();) {
    const std::size_t end = std::min(what.find(',', start), what.size());
    const std::string_view range = what.substr(start, end - start);
    const std::size_t dash = range.find('-');
    const auto first = parse_whole(range.substr(0, dash), 0, 0x0FFF'FFFF);
    const auto last =
        dash == std::string_view::npos ? first : parse_whole(range.substr(dash + 1), 0, 0x0FFF'FFFF);
    if (!first || !last) return {};
    numbers.push_back({*first, *last + 1});
    start = end + 1;
  }
  return {lower_case(what.substr(0, std::max<std::size_t>(mark, 1) - 1)), numbers};
}

class SubjectList {
 public:
  void add_layer(const MapLayer& layer, std::size_t cells, std::size_t objects) {
    for (std::size_t depth = 0; depth < layer.names.size(); ++depth)
      add({.what = layer.names[layer.names.size() - 1 - depth], .depth = depth}, cells, objects);
  }

  /// A name that is also the class, or the layer's, is counted once.
  void add_member(const MapLayer& layer, const Traits& traits, const MapObject* object, std::size_t cells) {
    std::vector<Subject> own = subjects_of(layer, traits, object);
    for (std::size_t i = own.size(); i-- > 0;) {
      const bool again = i > 0 && own[i].type == SubjectType::object_class && own[0].what == own[i].what;
      own[i].depth = layer.names.size();
      if (!again && own[i].what != layer.names[0]) add(own[i], cells, object != nullptr ? 1 : 0);
    }
  }

  bool lists_all = false;
  std::vector<Subject> subjects;

 private:
  void add(Subject subject, std::size_t cells, std::size_t objects) {
    constexpr std::size_t most_values = 4;
    if (subject.type == SubjectType::tile && !lists_all) return;
    if (subject.type == SubjectType::property && !lists_all && !places_.contains(subject.what) &&
        ++values_[subject.what.substr(0, subject.what.find(':'))] > most_values)
      return;
    const auto [place, fresh] = places_.try_emplace(subject.what, subjects.size());
    if (fresh) subjects.push_back(std::move(subject));
    subjects[place->second].cells += cells;
    subjects[place->second].objects += objects;
  }

  std::unordered_map<std::string, std::size_t> places_;
  std::unordered_map<std::string, std::size_t> values_;
};

/// 0 if it has none there.
std::uint32_t cell_at(const MapLayer& layer, Vec2 point) {
  for (const Grid& grid : layer.grids) {
    const Vec2 inside = point - grid.position;
    const Vec2 cell{inside.x / grid.cell_size.x, inside.y / grid.cell_size.y};
    if (inside.x >= 0 && inside.y >= 0 && cell.x < grid.columns && cell.y < grid.rows())
      return grid.cells[grid.index_of(cell)];
  }
  return 0;
}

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

std::vector<Subject> subjects_of(const MapLayer& layer, const Traits& traits, const MapObject* object) {
  const std::string& owner = layer.names[0];
  std::vector<Subject> subjects;
  const bool is_value = object == nullptr && traits.is_value;
  if (is_value)
    subjects.push_back({fmt::format("{}:{}", owner, traits.name), SubjectType::value, traits.type});
  // A crate that happens to be named "wall" does not belong to that class.
  if (!is_value && !traits.name.empty() &&
      (!parse_word(traits.type, role_names) || !parse_word(traits.name, role_names)))
    add_named(subjects, traits.name, SubjectType::name);
  if (traits.number)
    subjects.push_back({fmt::format("{}:#{}", owner, *traits.number), SubjectType::tile, traits.image_name});
  if (!is_value) add_named(subjects, traits.type, SubjectType::object_class);
  add_properties(subjects, traits.properties);
  for (const std::string& tag : traits.tags) add_named(subjects, tag, SubjectType::tag);
  if (traits.has_shapes)
    subjects.push_back({owner + ":shapes", SubjectType::value, "tiles with collision shapes"});
  if (object != nullptr && object->is_text)
    subjects.push_back({owner + ":text", SubjectType::value, "text objects"});
  return subjects;
}

std::vector<Subject> subjects_of(const MapLayer& layer) {
  std::vector<Subject> subjects{{layer.names[0]}};
  add_properties(subjects, layer.properties);
  for (const std::string& name : std::span(layer.names).subspan(1)) subjects.push_back({name});
  return subjects;
}

std::vector<Subject> list_subjects(const Level& level) {
  SubjectList list;
  for (auto layer = level.layers.rbegin(); layer != level.layers.rend(); ++layer) {
    const auto counts = count_cells(*layer);
    std::size_t cells = 0;
    for (const auto& [cell, count] : counts) cells += count;
    if (cells == 0 && layer->objects.empty()) continue;
    list.add_layer(*layer, cells, layer->objects.size());
    for (const auto& [cell, count] : counts) list.add_member(*layer, level.kinds[cell - 1], nullptr, count);
    for (const MapObject& object : layer->objects) list.add_member(*layer, object, &object, 0);
  }
  return std::move(list.subjects);
}

std::vector<Subject> subjects_at(const Level& level, Vec2 point) {
  constexpr std::size_t most = 200;
  point = point + level.area.min;
  SubjectList list;
  list.lists_all = true;
  for (auto layer = level.layers.rbegin(); layer != level.layers.rend(); ++layer) {
    if (const std::uint32_t cell = cell_at(*layer, point); cell != 0) {
      std::size_t cells = 0;
      std::size_t alike = 0;
      for (const auto& [other, count] : count_cells(*layer)) {
        cells += count;
        const CellKind& kind = level.kinds[other - 1];
        alike += other == cell || (kind.number && kind.number == level.kinds[cell - 1].number) ? count : 0;
      }
      list.add_layer(*layer, cells, 0);
      list.add_member(*layer, level.kinds[cell - 1], nullptr, alike);
    }
    for (const MapObject& object : layer->objects) {
      Box box = object.bounds();
      if (box.size().x < 4 || box.size().y < 4) box = grown(box, level.cell_size.x / 2 + 1);
      for (const Stamp& stamp : object.stamps) box = united(box, stamp.place);
      if (!overlap(box, box_at(point, {1, 1})) || list.subjects.size() > most) continue;
      list.add_layer(*layer, 0, 1);
      list.add_member(*layer, object, &object, 0);
    }
  }
  return std::move(list.subjects);
}

Result<std::string> tiles_subject(std::string_view typed) {
  const std::size_t start = typed.rfind(':') + 1;
  std::string numbers(typed.substr(start));
  std::erase_if(numbers, [](char letter) { return letter == ' ' || letter == '#'; });
  const std::string what = fmt::format("{}#{}", trimmed(typed.substr(0, start)), numbers);
  if (tile_numbers_in(what).second.empty())
    return Error{fmt::format("found {}, expected tiles' numbers, such as 3-7, 12", in_quotes(typed))};
  return what;
}

void GivenRoles::add(const std::string& what, std::optional<Role> role) {
  exact_[what] = role;
  loose_[lower_case(trimmed(what))] = what;
  if (auto [layer, numbers] = tile_numbers_in(trimmed(what)); !numbers.empty())
    tiles_.push_back({what, std::move(layer), std::move(numbers)});
}

const std::string* GivenRoles::spelling_of(const Subject& subject) const {
  if (const auto found = exact_.find(subject.what); found != exact_.end()) return &found->first;
  auto found = loose_.find(lower_case(subject.what));
  if (found == loose_.end() && subject.type == SubjectType::value && !subject.alias.empty())
    found = loose_.find(lower_case(subject.what.substr(0, subject.what.rfind(':') + 1) + subject.alias));
  if (found != loose_.end()) return &found->second;
  if (subject.type != SubjectType::tile || tiles_.empty()) return nullptr;
  const auto [layer, own] = tile_numbers_in(subject.what);
  const auto holds = [number = own.at(0)](Interval range) { return shared_length(range, number) > 0; };
  for (auto tiles = tiles_.rbegin(); tiles != tiles_.rend(); ++tiles) {
    if ((tiles->layer.empty() || tiles->layer == layer) && std::ranges::any_of(tiles->numbers, holds))
      return &tiles->what;
  }
  return nullptr;
}

std::optional<std::pair<Role, std::string>> GivenRoles::find(std::span<const Subject> subjects) {
  std::optional<std::pair<Role, std::string>> first;
  for (const Subject& subject : subjects) {
    const std::string* what = spelling_of(subject);
    if (what == nullptr) continue;
    met_.insert(*what);
    if (const std::optional<Role> role = exact_.at(*what); role && !first) first = {*role, subject.what};
  }
  return first;
}

bool GivenRoles::is_withdrawn(const std::string& what) const {
  const auto found = exact_.find(what);
  return found != exact_.end() && !found->second;
}

}  // namespace shadowbox
