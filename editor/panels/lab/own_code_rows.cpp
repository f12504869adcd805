// The learner's own overlap(a, b), and how it does.
#include <fmt/core.h>

#include <algorithm>

#include "assets/assets.hpp"
#include "editor/panels/lab/lab_panels.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

std::string_view line_of_code(std::string_view code, std::int32_t number) {
  for (; number > 1 && code.find('\n') != std::string_view::npos; --number)
    code.remove_prefix(code.find('\n') + 1);
  return trimmed(code.substr(0, code.find('\n')));
}

/// What there is to say of the code and the pair on show, and its colour.
std::pair<std::string, Color> exam_verdict(const Lab& lab) {
  if (!lab.own_answer) return {"", theme::text};
  const auto& [pair, answer] = *lab.own_answer;
  if (const auto& error = answer.error)
    return {fmt::format("Line {}: {}\n{}", error->where.line, error->cause,
                        line_of_code(lab.examined_code, error->where.line)),
            theme::fault};
  const double gap = AxisTest(pair).gap();
  const char* truth = gap < 0 ? "overlap" : (gap == 0 ? "only touch" : "are apart");
  const char* said = answer.is_nil ? "nothing" : (answer.overlaps == true ? "true" : "false");
  const ExamGroup* group = lab.exam_group ? &exam_groups()[*lab.exam_group] : nullptr;
  const bool is_its_pair =
      group != nullptr && group->pairs[lab.exam[*lab.exam_group].first_wrong.value_or(0)].shapes == pair;
  if (answer.overlaps != (gap < 0))
    return {
        fmt::format("Yours returns {} here, but these {}. {}", said, truth, is_its_pair ? group->hint : ""),
        theme::fault};
  if (is_its_pair)
    return {
        "Yours is right on this pair by itself, but failed on it after other pairs. Does it keep a value "
        "from one call to the next, "
        "or take very long?",
        theme::fault};
  std::size_t count = 0;
  for (const GroupResult& result : lab.exam) count += result.right;
  if (group == nullptr)
    return {
        fmt::format("Yours is right on all {}. Drag these too: it returns {}.", counted(count, "pair"), said),
        theme::apart};
  return {fmt::format("Yours returns {} here, which is right: these {}.", said, truth), theme::apart};
}

void group_buttons(Widgets& ui, Learning& learning, const Lab& lab) {
  const Widgets::Scope scope(ui, "groups");
  const double width = std::floor((Widgets::room() - ui.px(4)) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui(Point{ui.px(4), 0}));
  for (std::size_t i = 0; i < lab.exam.size(); ++i) {
    const ExamGroup& group = exam_groups()[i];
    const bool is_right = !lab.exam[i].first_wrong;
    if (i % 2 == 1) ImGui::SameLine();
    if (ui.row(std::to_string(i).c_str(), lab.exam_group == i, {width, ui.px(19)}))
      learning.show_wrong_pair(i);
    const Rect area = Widgets::last_item();
    ui.tip(fmt::format("Right on {} of {}.{}", lab.exam[i].right, counted(group.pairs.size(), "pair"),
                       is_right ? "" : " Click to see the simplest on which it is not."));
    const Color color = is_right ? theme::apart : theme::fault;
    ui.draw_text(is_right ? icon::check : icon::close, {area.min.x + ui.px(10), area.centre().y}, {0.5, 0.5},
                 color, Type::small);
    ui.draw_text(ui.fitted(group.name, width - ui.px(24), Type::small),
                 {area.min.x + ui.px(22), area.centre().y}, {0, 0.5}, theme::text, Type::small);
  }
  ImGui::PopStyleVar();
}

}  // namespace

void own_code_rows(Widgets& ui, Learning& learning, const Actions& actions) {
  if (!learning.lab) return;
  Lab& lab = *learning.lab;
  Button test = actions.look("examine");
  test.lit = lab.examined_code != learning.code();
  actions.button(ui, "examine", test);
  ImGui::SameLine();
  if (ui.button("solution", {.text = lab.shows_solution ? "Back to yours" : "Peek at ours",
                             .tip = "A version that passes. Yours is kept",
                             .lit = lab.shows_solution}))
    lab.shows_solution = !lab.shows_solution;

  auto [verdict, color] = exam_verdict(lab);
  for (std::size_t i = 0;
       lab.own_answer && i < std::min<std::size_t>(lab.own_answer->second.printed.size(), 4); ++i)
    verdict += "\nIt printed: " + lab.own_answer->second.printed[i];
  const double below = lab.exam.empty() ? 0
                                        : ui.measure(verdict, Type::strong, Widgets::room() - ui.px(20)).y +
                                              ui.px(26 + 19 * 4 + 6);
  const Point size{Widgets::room(), std::max(ImGui::GetContentRegionAvail().y - below, ui.px(120))};
  std::string solution(asset("lessons/solution.lua"));
  lab.shows_solution ? ui.code_text("ours", solution, size, false)
                     : ui.code_text("code", learning.code(), size, true);
  if (lab.exam.empty()) return;
  ui.plate(verdict, color);
  ui.mark(color == theme::apart ? "right" : "wrong");
  group_buttons(ui, learning, lab);
}

}  // namespace shadowbox
