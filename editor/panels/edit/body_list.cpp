#include <fmt/core.h>

#include "editor/document/operations.hpp"
#include "editor/panels/panels.hpp"

namespace shadowbox {
namespace {

const char* icon_of(const Body& body) {
  static constexpr std::array icons{icon::person, icon::ball, icon::crate,
                                    icon::wall,   icon::flag, icon::letter};
  return body.one_way ? icon::arrow_up : icons[static_cast<std::size_t>(body.kind)];
}

std::vector<BodyIndex> matching(const Scene& scene, std::string_view search) {
  const std::string wanted = lower_case(trimmed(search));
  std::vector<BodyIndex> found;
  for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (wanted.empty() || name_of(body.kind) == wanted ||
        lower_case(body.name).find(wanted) != std::string::npos)
      found.push_back(i);
  }
  return found;
}

const std::vector<BodyIndex>& listed_bodies(Editor& bench) {
  Listing& listing = bench.panels.listing;
  const std::pair source{bench.panels.search, bench.session.revision()};
  if (std::exchange(listing.source, source) != source)
    listing.bodies = matching(bench.session.scene(), source.first);
  return listing.bodies;
}

class BodyList {
 public:
  BodyList(Editor& bench, Widgets& ui)
      : bench_(bench), session_(bench.session), ui_(ui), listed_(listed_bodies(bench)) {}

  void show() {
    if (listed_.empty())
      return ui_.text(session_.scene().bodies.empty() ? "None yet" : "None matches", theme::muted);
    reveal_selection();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed_.size()), static_cast<float>(Widgets::row_height()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) row(static_cast<std::size_t>(i));
    }
  }

 private:
  const Body& body(std::size_t place) const { return session_.scene().bodies[listed_[place]]; }

  std::size_t place_of(BodyId id) const {
    return static_cast<std::size_t>(std::ranges::find(listed_, find_body(session_.scene(), id)) -
                                    listed_.begin());
  }

  /// Scrolls to a body that was selected elsewhere.
  void reveal_selection() {
    const BodyId last = session_.selection.empty() ? 0 : session_.selection.ids().back();
    if (std::exchange(bench_.panels.list_revealed, last) == last || place_of(last) == listed_.size()) return;
    const double top = static_cast<double>(place_of(last)) * Widgets::row_height();
    const double lowest = std::min(top + Widgets::row_height() - ImGui::GetWindowHeight(), top);
    ImGui::SetScrollY(static_cast<float>(std::clamp<double>(ImGui::GetScrollY(), lowest, top)));
  }

  void click(std::size_t place) {
    const std::size_t anchor = place_of(bench_.panels.list_anchor);
    if (ImGui::GetIO().KeyShift && anchor < listed_.size()) {
      for (std::size_t i = std::min(anchor, place); i <= std::max(anchor, place); ++i)
        session_.selection.add(body(i).id);
    } else if (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) {
      session_.selection.toggle(body(place).id);
    } else {
      bench_.select({body(place).id});
    }
    bench_.panels.list_anchor = body(place).id;
  }

  void flag_button(const char* id, BodyId target, bool Body::*flag, const char* verb, const Button& look) {
    ImGui::SameLine();
    if (!ui_.button(id, look)) return;
    const Selection one({target});
    session_.change(fmt::format("{} {}", verb, subject(session_.scene(), one)),
                    change_bodies(session_.scene(), one, [flag](Body& each) { each.*flag = !(each.*flag); }));
  }

  void row(std::size_t place) {
    const Body& shown = body(place);
    const Widgets::Scope scope(ui_, std::to_string(shown.id));
    const bool editable = session_.mode() == Mode::edit;
    const double side = Widgets::row_height();
    if (ui_.row("row", session_.selection.contains(shown.id),
                {Widgets::room() - (editable ? 2 * side : 0), side}))
      click(place);
    if (editable && ImGui::IsItemDeactivated() && ImGuiPort::clicks() == 2) bench_.panels.focus = "name";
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

  Editor& bench_;
  Session& session_;
  Widgets& ui_;
  const std::vector<BodyIndex>& listed_;
};

}  // namespace

void body_list(Editor& bench, Widgets& ui) {
  const Widgets::Scope scope(ui, "bodies");
  if (!ui.section("section", "Bodies")) return;
  const std::size_t count = bench.session.scene().bodies.size();
  const bool searches = bench.session.mode() == Mode::edit || count > 6 || !bench.panels.search.empty();
  if (searches) ui.live_text("search", bench.panels.search, "Search by name or kind");
  // In Edit mode the list has a pane of its own. Otherwise it ends a column that scrolls.
  const std::size_t rows = bench.session.mode() == Mode::edit ? 1 : std::clamp<std::size_t>(count, 1, 6);
  const double least = Widgets::row_height() * static_cast<double>(rows);
  ImGui::BeginChild("list", to_imgui(Point{0, std::max<double>(ImGui::GetContentRegionAvail().y, least)}));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  BodyList(bench, ui).show();
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace shadowbox
