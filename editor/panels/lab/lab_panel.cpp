// The lab's panel: the shapes, the verdict, and the rows of the simpler views.
#include <fmt/core.h>

#include <algorithm>

#include "editor/lab/lab_picture.hpp"
#include "editor/panels/lab/lab_panels.hpp"

namespace shadowbox {
namespace {

void shape_rows(Widgets& ui, Lab& lab) {
  const double width = std::floor((Widgets::room() - ui.px(52)) / 2);
  for (std::size_t i = 0; i < lab.shapes.size(); ++i) {
    const char* letter = i == 0 ? "A" : "B";
    if (i > 0) ImGui::SameLine(0, static_cast<float>(ui.px(12)));
    ui.text(letter, lab_colors[i], Type::strong);
    ImGui::SameLine();
    const LabShape& shape = lab.shapes[i];
    // Any other polygon goes by the nearest form's name until it is changed.
    std::vector<std::string_view> names(lab_form_names.begin(), lab_form_names.end());
    auto current = static_cast<std::size_t>(form_of(shape));
    if (form_of(shape) == LabForm::pentagon && shape.corners.size() > 5) {
      current = names.size();
      names.emplace_back("polygon");
    }
    const auto picked = ui.choice(letter, names, current, width);
    if (!picked || *picked >= lab_form_names.size()) continue;
    const Point size = shape.bounds().size();
    lab.shapes[i] = shape_in_form(
        static_cast<LabForm>(*picked), shape.centre,
        std::min(std::max(size.x, size.y) * 0.58, lab.wall_distance({0, 1}) * 0.6 / lab.camera.zoom));
    lab.names[i] = letter;
  }
  if (lab.names != std::array<std::string, 2>{"A", "B"})
    ui.paragraph(fmt::format("A is {}, and B is {}. Nothing here changes them.", lab.names[0], lab.names[1]));
}

void verdict_rows(Widgets& ui, Lab& lab) {
  if (lab.shapes[0].is_concave() || lab.shapes[1].is_concave()) {
    if (ui.checkbox("split", "Split into convex pieces", lab.is_split)) lab.is_split = !lab.is_split;
    if (!lab.is_split)
      ui.tip("Each piece of A is tested against each of B. The two pieces that decide are the ones on show.");
  }
  if (lab.view == LabView::line || lab.view == LabView::steps || lab.view == LabView::motion) return;
  if (lab.is_misjudged()) {
    ui.plate("The test says that they collide, but they do not: a shape is concave.", theme::fault);
    return ui.mark("misjudged");
  }
  const double gap = lab.true_gap();
  if (lab.view == LabView::code) return;
  ui.plate(gap < 0 ? "The shapes collide"
                   : (gap == 0 ? "The shapes only touch: no collision" : "The shapes are apart"),
           color_of_gap(gap));
  ui.mark(gap < 0 ? "collide" : "apart");
}

void comparison_rows(Widgets& ui, const Shadows& shadows) {
  const auto row = [&](const char* question, double left, double right) {
    const bool holds = left <= right;
    ui.code_line(question,
                 fmt::format("{} ≤ {}: {}", lab_number(left), lab_number(right), holds ? "yes" : "no"),
                 holds ? std::optional{theme::apart} : std::nullopt);
    ui.tip("If one shadow ends before the other begins, there is a gap.");
  };
  row("a.max ≤ b.min", shadows.a.max, shadows.b.min);
  row("b.max ≤ a.min", shadows.b.max, shadows.a.min);
}

}  // namespace

std::string gap_words(double gap) {
  if (gap == 0) return "touching";
  return gap > 0 ? fmt::format("gap of {} px", lab_number(gap))
                 : fmt::format("overlap, {} px deep", lab_number(-gap));
}

void interval_rows(Widgets& ui, const Lab& lab) {
  const LabPair pair = lab.tested();
  for (const Axis axis : both_axes) {
    const Shadows shadows = shadows_on(pair, on_axis(axis, 1, 0));
    const double gap = gap_of(shadows);
    const char* result = gap < 0 ? "overlap" : (gap == 0 ? "only touch, which is no overlap" : "have a gap");
    if (lab.view == LabView::line) {
      ui.plate(fmt::format("They {}", result), color_of_gap(gap));
      return comparison_rows(ui, shadows);
    }
    ui.text(fmt::format("On {} the shadows {}", axis == Axis::x ? 'X' : 'Y', result), theme::of_axis(axis),
            Type::strong);
    comparison_rows(ui, shadows);
  }
}

void dot_product_rows(Widgets& ui, const Lab& lab) {
  const Point n = lab.lamp_axis();
  const LabPair pair = lab.tested();
  ui.text(fmt::format("n = ({:.3f}, {:.3f}), at {:.0f}°", n.x + 0.0, n.y + 0.0, lab.lamp_degrees),
          theme::touching, Type::strong);
  ui.tip("The axis's direction. It is of length 1, so the dot products are in pixels.");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  ui.code_line("corner (x, y)", "x·nx + y·ny", {}, theme::muted);
  for (std::size_t index = 0; index < pair.size(); ++index) {
    const LabShape& shape = pair[index];
    const Ends ends = shape.shadow(n);
    const auto row = [&](const std::string& name, Point point, const std::string& mark) {
      const double value = dot(point, n);
      ui.code_line(fmt::format("{} ({}, {})", name, lab_number(point.x), lab_number(point.y)),
                   mark + lab_number(value), mark.empty() ? std::nullopt : std::optional{lab_colors[index]},
                   lab_colors[index]);
      ui.tip(fmt::format("{} × {:.3f} + {} × {:.3f} = {}", lab_number(point.x), n.x, lab_number(point.y), n.y,
                         lab_number(value)));
    };
    if (shape.is_circle())
      row(index == 0 ? "A" : "B", shape.centre, fmt::format("±{} round ", lab_number(shape.radius)));
    for (std::size_t i = 0; i < shape.corners.size(); ++i) {
      const double value = dot(shape.corners[i], n);
      row(corner_name(index, i), shape.corners[i],
          value - ends.min < 1e-6 ? "min " : (ends.max - value < 1e-6 ? "max " : ""));
    }
  }
  ImGui::PopStyleVar();
  Widgets::space({});
  comparison_rows(ui, shadows_on(pair, n));
}

void axis_list(Widgets& ui, Lab& lab) {
  const LabPair pair = lab.tested();
  const AxisTest test(pair);
  const bool pushes = lab.view == LabView::push_out && !test.first_gap;
  if (lab.view == LabView::push_out && test.first_gap)
    ui.paragraph("Drag them together to see the ways out.", theme::muted, Type::body);
  const bool keeps_secret =
      lab.about.lesson && lab.about.lesson->task == LessonTask::least_push && !lab.is_done;
  const std::size_t shown = lab.axis_on_show(test);
  if (pushes && !keeps_secret && !lab.is_misjudged()) {
    const Shadows& best = test.axes[test.best].shadows;
    const Point way = best.axis * way_out(best);
    ui.text(fmt::format("{} is ({}, {}) px", pair != lab.shapes ? "This piece's push" : "The push-out",
                        lab_number(way.x), lab_number(way.y)),
            theme::touching, Type::strong);
    if (AxisTest(closest_pieces({lab.shapes[0].moved(way), lab.shapes[1]})).gap() < 0)
      ui.paragraph(
          "That frees only these two pieces. Others would still overlap, and need a push of their own.",
          theme::fault);
    if (ui.button("push", {.text = "Push A out", .tip = "Move A by this much"}))
      lab.shapes[0] = lab.shapes[0].moved(way);
  }
  double longest = 1e-9;
  for (const TestedAxis& axis : test.axes) longest = std::max(longest, std::abs(gap_of(axis.shadows)));
  ui.paragraph(pushes ? "The way out along each axis:"
                      : "Each axis, by where it comes from. Click one to see it.");
  const Widgets::Scope scope(ui, "axes");
  rows_in_view(test.axes.size(), Widgets::row_height() + ui.px(4), [&](std::size_t i) {
    const TestedAxis& axis = test.axes[i];
    const double gap = gap_of(axis.shadows);
    if (ui.row(std::to_string(i).c_str(), i == shown, {Widgets::room(), Widgets::row_height() + ui.px(4)}))
      lab.chosen_axis = lab.chosen_axis == i && !keeps_secret ? std::nullopt : std::optional{i};
    const Rect area = Widgets::last_item().grown(-ui.px(4));
    ui.tip(fmt::format("n = ({:.3f}, {:.3f}). A's shadow is from {} to {} px, and B's from {} to {} px.",
                       axis.shadows.axis.x, axis.shadows.axis.y, lab_number(axis.shadows.a.min),
                       lab_number(axis.shadows.a.max), lab_number(axis.shadows.b.min),
                       lab_number(axis.shadows.b.max)));
    Widgets::fill({{area.max.x - area.size().x * 0.55 * std::abs(gap) / longest, area.max.y},
                   {area.max.x, area.max.y + ui.px(2)}},
                  color_of_gap(gap));
    ui.draw_text(source_name(pair, axis), {area.min.x + ui.px(4), area.centre().y}, {0, 0.5},
                 lab_colors[axis.owner]);
    ui.draw_text(pushes ? lab_number(-gap) + " px" : gap_words(gap), {area.max.x, area.centre().y - ui.px(1)},
                 {1, 0.5}, color_of_gap(gap));
  });
  if (pair[0].corners.size() + pair[1].corners.size() > test.axes.size())
    ui.paragraph("Parallel edges have the same normal, so it is listed once.");
}

void lab_panel(Widgets& ui, Learning& learning, const Actions& actions) {
  const Widgets::Scope scope(ui, "lab");
  if (!learning.lab) return;
  Lab& lab = *learning.lab;
  if (!lab.about.lesson) shape_rows(ui, lab);
  verdict_rows(ui, lab);
  switch (lab.view) {
    case LabView::line:
    case LabView::xy: return interval_rows(ui, lab);
    case LabView::lamp: return dot_product_rows(ui, lab);
    case LabView::plot:
      gap_plot(ui, lab);
      if (!lab.about.lesson) dot_product_rows(ui, lab);
      return;
    case LabView::axes:
    case LabView::push_out: return axis_list(ui, lab);
    case LabView::steps: return step_rows(ui, lab);
    case LabView::motion: return motion_rows(ui, lab);
    case LabView::code: return own_code_rows(ui, learning, actions);
  }
}

}  // namespace shadowbox
