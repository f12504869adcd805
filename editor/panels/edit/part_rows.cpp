// The rows for a path, for needs and for the user's own values.
#include <fmt/format.h>

#include "core/io/json/json_writer.hpp"
#include "core/scene/body_types.hpp"
#include "core/scene/route.hpp"
#include "editor/panels/edit/body_rows.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

/// What was typed as it is, if that is JSON, and otherwise as text.
std::string json_for(const std::string& typed) {
  const auto parsed = parse_json(typed);
  return parsed && !parsed->had_comments ? json_text(parsed->root) : json_string(typed);
}

/// The inverse: text is shown bare unless it would then be read as something else.
std::string text_for(const std::string& json) {
  const auto parsed = parse_json(json);
  return parsed && parsed->root.type == Json::Type::string && json_for(parsed->root.text) == json
             ? parsed->root.text
             : json;
}

/// Text stays text, whatever it comes to look like. Only taking off its quotes makes it something else.
std::string edited_json(const std::string& old, const std::string& typed) {
  const std::string json = json_for(typed);
  const bool stays_text = old.starts_with('"') && !json.starts_with('"') && json_string(typed) != old;
  return stays_text ? json_string(typed) : json;
}

}  // namespace

/// A button that takes up a tool, and one that clears what that tool makes.
void BodyRows::tool_row(const char* tool, const std::string& text, bool clears,
                        const std::function<void()>& clear) {
  const Widgets::Scope scope(ui_, tool);
  const Button cross{.icon = icon::close, .tip = "None", .enabled = clears};
  Button pick = parts_.actions.look(tool);
  pick.text = text;
  pick.width = std::max(Widgets::room() - ui_.width_of(cross) - ui_.px(6), 1.0);
  if (ui_.button("tool", pick)) parts_.actions[pick.lit ? "select" : tool].run();
  ImGui::SameLine();
  if (ui_.button("clear", cross)) clear();
}

void BodyRows::control(const BodyProperty& property, std::vector<Vec2> Body::*part) {
  const auto path = common(bodies(property.kinds), part);
  // A type is nowhere on the field, so its path is typed. A longer one comes from a body.
  if (!type_.empty() && path && path->size() < 2)
    return pair_field(
        "path", "Change the path of", property.kinds, {},
        [](const Body& body) { return body.path.empty() ? Vec2{} : body.path[0]; },
        [](Body& body, Vec2 end) { set_path(body, end == Vec2{} ? std::vector<Vec2>{} : std::vector{end}); });
  const std::string text =
      !path
          ? "mixed"
          : (path->empty()
                 ? "Draw…"
                 : counted(path->size(), "stop") + (path->back() == Vec2{} ? ", in a loop" : ", to and fro"));
  tool_row("path", text, !path || !path->empty(),
           [&] { adjust("Clear the path of", property.kinds, [](Body& body) { set_path(body, {}); }); });
}

void BodyRows::control(const BodyProperty& property, Needs Body::*part) {
  const auto needs = common(bodies(property.kinds), part);
  const auto set = [&](const Needs& wanted) {
    adjust("Change the needs of", property.kinds, [&](Body& body) { body.needs = wanted; });
  };
  const bool all = needs && needs->all;
  if (!type_.empty()) {
    if (ui_.checkbox("needs_all", "Key or all pickups", all)) set({!all});
    return;
  }
  const std::string text =
      !needs ? "mixed" : (needs->names.empty() ? "Pick…" : fmt::format("{}", fmt::join(needs->names, ", ")));
  tool_row("needs", text, !needs || needs->any(), [&] { set({}); });
  ui_.label("");
  if (ui_.checkbox("needs_all", "All the pickups", all)) set({!all});
}

void BodyRows::control(const BodyProperty& property, Properties Body::*part) {
  const Widgets::Scope scope(ui_, "properties");
  std::optional<Properties> values = common(bodies(property.kinds), part);
  if (!values) return ui_.text("mixed", theme::muted);
  const Properties before = *values;
  // A body cannot do without its type's.
  Properties inherited;
  const TypeIndex types(parts_.shown.scene().types);
  std::unordered_set<const BodyType*> seen{nullptr};
  for (const Body* body : selection_.bodies(parts_.shown.scene())) {
    if (const BodyType* type = types.find(body->type); seen.insert(type).second)
      inherited = merged_values(inherited, type->body.properties);
  }
  const auto is_taken = [&](std::string_view key) {
    return std::ranges::count(*values, key, &UnknownKey::key) > 0;
  };
  if (const auto typed = ui_.text_field("add", "", "Add one by name")) {
    const std::string key(trimmed(*typed));
    if (is_taken(key)) parts_.prompts.tell("Not added: there is a value named " + in_quotes(key), true);
    if (!key.empty() && !is_taken(key)) values->push_back({key, "true"});
  }
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Widgets::Scope row(ui_, std::to_string(i));
    const bool is_inherited = std::ranges::count(inherited, before[i].key, &UnknownKey::key) > 0;
    const bool removes =
        !is_inherited && ui_.label_button("remove", {.icon = icon::close, .tip = "Remove this value"});
    // The name is drawn, so that it is no id.
    const Point corner = Widgets::cursor();
    ui_.label("");
    const double room = Widgets::cursor().x - corner.x - ui_.px(is_inherited ? 12 : 30);
    ui_.draw_text(ui_.fitted(before[i].key, room), corner + Point{ui_.px(6), Widgets::row_height() / 2},
                  {0, 0.5}, theme::muted);
    if (const auto typed = ui_.text_field("value", text_for(before[i].json)))
      (*values)[i].json = edited_json(before[i].json, *typed);
    if (!removes) continue;
    values->erase(values->begin() + static_cast<std::ptrdiff_t>(i));
    break;
  }
  if (*values != before)
    adjust("Change the values of", property.kinds, [&](Body& body) { body.*part = *values; });
}

}  // namespace shadowbox
