#include "editor/document/operations.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

const char* icon_of(const Body& body) {
  if (body.kind != Kind::wall) return row_of(body.kind).icon;
  if (body.spring > 0 || body.needs.any()) return body.spring > 0 ? icon::spring : icon::door;
  return !body.path.empty() ? icon::lift : (body.one_way ? icon::arrow_up : row_of(body.kind).icon);
}

std::vector<BodyIndex> matching(const Scene& scene, std::string_view search) {
  const std::string wanted = lower_case(trimmed(search));
  std::vector<BodyIndex> found;
  for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (wanted.empty() || name_of(body.kind) == wanted || lower_case(body.type) == wanted ||
        lower_case(body.name).find(wanted) != std::string::npos)
      found.push_back(i);
  }
  return found;
}

const std::vector<BodyIndex>& listed_bodies(BodyListState& state, const Editing& editing) {
  const std::pair source{state.search, editing.revision()};
  if (std::exchange(state.source, source) != source) state.listed = matching(editing.scene(), state.search);
  return state.listed;
}

class BodyList {
 public:
  BodyList(Widgets& ui, const BodyListParts& parts)
      : parts_(parts), ui_(ui), listed_(listed_bodies(parts.state, parts.editing)) {}

  void show() {
    if (listed_.empty())
      return ui_.text(parts_.editing.scene().bodies.empty() ? "None yet" : "None matches", theme::muted);
    reveal_selection();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed_.size()), static_cast<float>(Widgets::row_height()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) row(static_cast<std::size_t>(i));
    }
  }

 private:
  const Body& body(std::size_t place) const { return parts_.editing.scene().bodies[listed_[place]]; }

  std::size_t place_of(BodyId id) const {
    return static_cast<std::size_t>(std::ranges::find(listed_, find_body(parts_.editing.scene(), id)) -
                                    listed_.begin());
  }

  /// Scrolls to a body that was selected elsewhere.
  void reveal_selection() {
    const BodyId last = parts_.selection.empty() ? 0 : parts_.selection.ids().back();
    if (std::exchange(parts_.state.revealed, last) == last || place_of(last) == listed_.size()) return;
    const double top = static_cast<double>(place_of(last)) * Widgets::row_height();
    const double lowest = std::min(top + Widgets::row_height() - ImGui::GetWindowHeight(), top);
    ImGui::SetScrollY(static_cast<float>(std::clamp<double>(ImGui::GetScrollY(), lowest, top)));
  }

  void click(std::size_t place) {
    const std::size_t anchor = place_of(parts_.state.anchor);
    if (ImGui::GetIO().KeyShift && anchor < listed_.size()) {
      for (std::size_t i = std::min(anchor, place); i <= std::max(anchor, place); ++i)
        parts_.selection.add(body(i).id);
    } else if (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) {
      parts_.selection.toggle(body(place).id);
    } else {
      parts_.selection = Selection({body(place).id});
      parts_.view.reveal(listed_[place]);
    }
    parts_.state.anchor = body(place).id;
  }

  void flag_button(const char* id, BodyId target, bool Body::*flag, const char* verb, const Button& look) {
    ImGui::SameLine();
    if (!ui_.button(id, look)) return;
    const Selection one({target});
    parts_.editing.change(
        fmt::format("{} {}", verb, subject(parts_.editing.scene(), one)),
        change_bodies(parts_.editing.scene(), one, [flag](Body& each) { each.*flag = !(each.*flag); }));
  }

  void row(std::size_t place) {
    const Body& shown = body(place);
    const Widgets::Scope scope(ui_, std::to_string(shown.id));
    const bool editable = parts_.editable;
    const double side = Widgets::row_height();
    if (ui_.row("row", parts_.selection.contains(shown.id),
                {Widgets::room() - (editable ? 2 * side : 0), side}))
      click(place);
    if (editable && ImGui::IsItemDeactivated() && ImGuiPort::clicks() == 2) parts_.focus = "name";
    const Rect area = Widgets::last_item();
    ui_.draw_text(icon_of(shown), {area.min.x + ui_.px(13), area.centre().y}, {0.5, 0.5}, theme::muted,
                  Type::small);
    ui_.draw_text(ui_.fitted(shown.name, area.size().x - ui_.px(30)),
                  {area.min.x + ui_.px(28), area.centre().y}, {0, 0.5},
                  shown.hidden ? theme::muted : theme::text);
    if (!editable) return;
    const char* hide = shown.hidden ? "Show" : "Hide";
    const char* lock = shown.locked ? "Unlock" : "Lock";
    flag_button("hide", shown.id, &Body::hidden, hide,
                {.icon = shown.hidden ? icon::hidden : icon::visible,
                 .tip = hide,
                 .lit = shown.hidden,
                 .flat = true,
                 .width = side});
    flag_button("lock", shown.id, &Body::locked, lock,
                {.icon = shown.locked ? icon::locked : icon::unlocked,
                 .tip = lock,
                 .lit = shown.locked,
                 .flat = true,
                 .width = side});
  }

  const BodyListParts& parts_;
  Widgets& ui_;
  const std::vector<BodyIndex>& listed_;
};

}  // namespace

void body_list(Widgets& ui, const BodyListParts& parts) {
  const Widgets::Scope scope(ui, "bodies");
  if (!parts.editable && !ui.section("section", "Bodies", false)) return;
  const std::size_t count = parts.editing.scene().bodies.size();
  const bool searches = parts.editable || count > 6 || !parts.state.search.empty();
  if (searches) ui.live_text("search", parts.state.search, "Name, kind or type");
  // In Edit mode the list has a pane of its own. Otherwise it ends a column that scrolls.
  const std::size_t rows = parts.editable ? 1 : std::clamp<std::size_t>(count, 1, 6);
  const double least = Widgets::row_height() * static_cast<double>(rows);
  ImGui::BeginChild("list", to_imgui(Point{0, std::max<double>(ImGui::GetContentRegionAvail().y, least)}));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  BodyList(ui, parts).show();
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace shadowbox
