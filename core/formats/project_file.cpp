#include "core/formats/project_file.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "core/formats/write_guard.hpp"
#include "core/io/json/json_reader.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/scene_reader.hpp"
#include "core/io/scene_writer.hpp"
#include "core/platform/files.hpp"
#include "core/run/narration.hpp"

namespace shadowbox {

namespace fs = std::filesystem;

namespace {

/// A null turns a rule off. One that cannot be off, such as `step`, is left to the importer.
std::optional<RuleValue> rule_turned_off(const Json& member) {
  const Parameter* rule = find_parameter(lower_case(trimmed(member.key)));
  if (member.type != Json::Type::null || rule == nullptr) return std::nullopt;
  if (!rule->when_absent.empty()) return RuleValue{rule, Parameter::absent};
  if (rule->type == Parameter::Type::flag || (rule->type == Parameter::Type::whole && rule->min == 0))
    return RuleValue{rule, 0};
  return std::nullopt;
}

CellShapes read_cell_shapes(const Value& object) {
  CellShapes shapes;
  for (const Value& shape : object.members()) {
    std::vector<Vec2>& corners = shapes[shape.json().key];
    for (const Value& corner : shape.items()) corners.push_back(corner.point());
    if (corners.size() < 3 || corners.size() > max_polygon_points)
      shape.expected(fmt::format("3 to {} corners", max_polygon_points));
  }
  return shapes;
}

EventMask read_fault_kinds(const Value& value) {
  EventMask kinds = 0;
  for (const Value& item : value.json().type == Json::Type::array ? value.items() : std::vector{value})
    kinds |= item.take(parse_fault_kinds(item.text()));
  return kinds;
}

}  // namespace

std::optional<Model> Project::model() const {
  const auto found = std::ranges::find(rules, find_parameter("model"), &RuleValue::parameter);
  return found == rules.end() ? std::nullopt : std::optional{static_cast<Model>(found->value)};
}

void Project::set_rule(const RuleValue& rule) {
  std::erase_if(rules, [&](const RuleValue& old) { return old.parameter == rule.parameter; });
  rules.insert(std::ranges::upper_bound(rules, rule.parameter, {}, &RuleValue::parameter), rule);
}

std::string Project::start_key(const fs::path& map, std::string_view level) const {
  return fmt::format("{}{}{}", real_path(map).lexically_relative(path.parent_path()).generic_string(),
                     level.empty() ? "" : "#", level);
}

Result<Project> parse_project(std::string bytes, const fs::path& path) {
  const std::string prefix = path.string() + ": ";
  const auto parsed = parse_json(std::move(bytes));
  if (!parsed) return Error{prefix + parsed.error().message};
  Reading reading{path.parent_path()};
  Object root({parsed->root, "", reading});
  Project project{.path = path, .had_comments = parsed->had_comments};
  const auto members = [&](std::string_view key) {
    const auto object = root.optional(key);
    return object ? object->members() : std::vector<Value>{};
  };
  for (const Value& role : members("roles")) {
    std::string word = role.spelling();
    std::ranges::replace(word, '-', '_');
    project.roles[role.json().key] =
        role.json().type == Json::Type::null
            ? std::nullopt
            : std::optional{static_cast<Role>(role.take(parse_word(word, role_names)))};
  }
  if (const auto guess = root.optional("guess")) project.guess = guess->flag();
  if (const auto size = root.optional("player_size")) project.player_size = size->size();
  if (const auto rules = root.optional("rules")) {
    Object object(*rules);
    project.rules = read_rule_values(object);
    project.unknown_rules = object.rest();
    for (const Value& member : rules->members()) {
      if (const auto off = rule_turned_off(member.json())) project.set_rule(*off);
    }
  }
  for (const Value& start : members("starts")) project.starts[start.json().key] = start.point();
  // An older file may have a key of its author's by this name, so one that does not fit is only warned of.
  const std::optional<Error> misfit = reading.misfit;
  root.read_new_key("shapes", project.shapes, read_cell_shapes);
  root.read_new_key("allow", project.allowed, read_fault_kinds);
  const auto is_of_types = [](const Json& member) {
    return lower_case(trimmed(member.key)) == "types" && is_meant_as_types(member);
  };
  if (std::ranges::any_of(parsed->root.items, is_of_types)) {
    project.types = read_class_types(root.required("types"));
  } else {
    root.read_new_key("types", project.types, read_class_types);
  }
  reading.misfit = misfit;
  project.unknown = root.rest();
  if (const auto error = reading.error ? reading.error : reading.misfit)
    return Error{prefix + error->message};
  for (const std::string& warning : reading.warnings) project.warnings.push_back(prefix + warning);
  return project;
}

Result<std::optional<Project>> project_for(const fs::path& map) {
  for (fs::path folder = real_path(map).parent_path();; folder = folder.parent_path()) {
    const fs::path path = folder / project_file_name;
    std::error_code error;
    if (fs::exists(fs::symlink_status(path, error))) {
      const FileStamp stamp = FileStamp::of(path);
      auto bytes =
          fs::is_regular_file(path, error) ? read_file(path) : Error{path.string() + ": this is not a file"};
      auto project = bytes ? parse_project(*std::move(bytes), path) : bytes.error();
      if (!project) return project.error();
      project->stamp = stamp;
      return std::optional{*std::move(project)};
    }
    if (folder == folder.parent_path()) return std::optional<Project>{};
  }
}

Result<EventMask> allowed_by_project(const fs::path& file) {
  std::error_code error;
  // For a pipe it is the game's folder that counts, which is most likely the present one.
  if (file != "-" && !fs::exists(file, error)) return EventMask{0};
  const auto project = project_for(file);
  if (!project) return project.error();
  return *project ? (*project)->allowed : 0;
}

Result<Project> project_to_change(const fs::path& map) {
  const auto found = project_for(map);
  if (!found) return found.error();
  return found->value_or(Project{real_path(map).parent_path() / project_file_name});
}

std::string project_json(const Project& project) {
  JsonList roles = JsonList::object().on_lines(1);
  for (const auto& [what, role] : project.roles) roles.add(what, role ? json_string(name_of(*role)) : "null");
  JsonList rules = JsonList::object().on_lines(1);
  for (const RuleValue& rule : project.rules) add_rule_value(rules, rule);
  rules.add(project.unknown_rules);
  JsonList starts = JsonList::object().on_lines(1);
  for (const auto& [map, place] : project.starts) starts.add(map, json_pair(place));
  JsonList shapes = JsonList::object().on_lines(1);
  for (const auto& [what, corners] : project.shapes) {
    JsonList list = JsonList::array();
    for (const Vec2 corner : corners) list.add(json_pair(corner));
    shapes.add(what, list.text());
  }

  JsonList root = JsonList::object().on_lines(0);
  if (!roles.empty()) root.add("roles", roles.text());
  if (!project.types.empty()) root.add("types", class_types_json(project.types, project.path.parent_path()));
  if (project.guess) root.add("guess", json_flag(*project.guess));
  if (project.player_size) root.add("player_size", json_pair(*project.player_size));
  if (!rules.empty()) root.add("rules", rules.text());
  if (!starts.empty()) root.add("starts", starts.text());
  if (!shapes.empty()) root.add("shapes", shapes.text());
  JsonList allowed = JsonList::array();
  for (const std::string_view name : names_in(project.allowed)) allowed.add(json_string(name));
  if (!allowed.empty()) root.add("allow", allowed.text());
  return root.add(project.unknown).text() + '\n';
}

Result<void> save_project(const Project& project) {
  if (project.had_comments)
    return Error{project.path.string() +
                 ": not saved, since that would drop its comments. Remove them, or make the change by hand"};
  const std::string text = project_json(project);
  if (const auto again = parse_project(text, project.path); !again)
    return Error{again.error().message + ", so it was not saved"};
  Destination to(project.path);
  to.known = project.stamp;
  return write_user_file(to, text);
}

}  // namespace shadowbox
