#pragma once

#include "core/scene/words.hpp"
#include "editor/view/theme.hpp"
#include "editor/widgets/imgui_port.hpp"
#include "editor/widgets/style.hpp"

#include <array>
#include <cmath>
#include <map>

namespace shadowbox {

struct Button {
  std::string text;
  const char* icon = "";
  std::string tip;
  bool lit = false;
  bool enabled = true;
  /// Has no plate until the pointer is on it.
  bool flat = false;
  bool icon_last = false;
  /// 0 fits the text.
  double width = 0;
};

struct NumberField {
  std::int64_t min = -max_coordinate;
  std::int64_t max = max_coordinate;
  std::string_view unit = "px";
  /// Whether it is in ten-thousandths.
  bool fine = false;
  /// A drag changes the value by multiples of this, or of less with Shift.
  std::int64_t grain = 1;
  /// If above 0, it is drawn as a slider that is full at this value.
  std::int64_t full = 0;
  /// If not empty, what -1 is shown and typed as.
  std::string_view none;
  std::optional<Axis> axis;
  /// 0 fills the row.
  double width = 0;
  /// A speed or a rate can be typed by the second too, and shown so. It is then this many times as great.
  std::int64_t by_the_second = 0;
  std::string_view seconds_unit;
  bool shows_seconds = false;
  /// If above 0, a number of ticks can be typed in seconds, as in "0.3s".
  std::int32_t tick_rate = 0;
};

/// Lets a field of a speed or a rate, by its unit, take that by the second too.
NumberField with_seconds(NumberField field, std::int32_t tick_rate, bool shown);

/// The panels' controls. Ids are our own fixed words; any other text may be a user's, and is only ever drawn.
///
/// A field reports a typed value once, when it is committed, and a dragged value on every frame of the drag.
class Widgets {
 public:
  /// Puts a name before the ids inside it.
  class Scope {
   public:
    Scope(Widgets& widgets, const std::string& name);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Widgets& widgets_;
    std::size_t outer_length_;
  };

  explicit Widgets(ImGuiPort& port) : port_(port) {}

  void begin_frame(double scale);
  double scale() const { return scale_; }
  double px(double length) const { return std::round(length * scale_); }
  static double room() { return ImGui::GetContentRegionAvail().x; }
  static double row_height() { return ImGui::GetFrameHeight(); }
  static Point cursor() { return to_point(ImGui::GetCursorScreenPos()); }
  static Rect last_item() { return {to_point(ImGui::GetItemRectMin()), to_point(ImGui::GetItemRectMax())}; }
  static void space(Point size) { ImGui::Dummy(to_imgui(size)); }
  /// Carries on along the same line, so that something this wide ends at its right edge.
  static void align_right(double width);

  // Drawing, which takes no room.
  Point measure(std::string_view words, Type type = Type::body, double wrap = 0);
  /// `anchor` is the part of the text that goes at `at`, from (0, 0) to (1, 1).
  void draw_text(std::string_view words, Point at, Point anchor, Color color, Type type = Type::body,
                 double wrap = 0);
  /// Cut short with an ellipsis if it is wider than this.
  std::string fitted(std::string_view words, double width, Type type = Type::body);
  static void fill(const Rect& area, Color color, double rounding = 0);
  static void frame(const Rect& area, Color color, double rounding = 0);
  static void line(Point from, Point to, Color color, double width = 1);

  /// One line, as tall as a control.
  void text(std::string_view words, Color color = theme::text, Type type = Type::body);
  void paragraph(std::string_view words, Color color = theme::muted, Type type = Type::small);
  /// Words that stand out, on a plate of their colour. A width of 0 fills the row.
  void plate(std::string_view words, Color color, double width = 0);
  /// A line of code with its values at the right. With `lit`, it is the one that matters.
  void code_line(std::string_view code, std::string_view values, std::optional<Color> lit = {},
                 Color ink = theme::text);
  /// A heading that folds what follows. Returns whether that is to be shown.
  bool section(const char* id, std::string_view title, bool open_at_first = true);
  /// The same for a group inside a section. It unfolds whenever it comes into use.
  bool group(const char* id, std::string_view title, bool in_use);
  /// Begins a row, and leaves the cursor in its column of controls.
  void label(std::string_view name, std::string_view help = "");
  /// An icon at the right of the label that comes next. The first `place` is 0.
  bool label_button(const char* id, Button look, int place = 0);
  /// For the last item, once the pointer has rested on it.
  void tip(std::string_view words);

  double width_of(const Button& button);
  bool button(const char* id, const Button& button);
  bool checkbox(const char* id, std::string_view text, bool value);
  /// One of a row of tabs. It leaves the cursor on that row, and returns whether it was clicked.
  bool tab(const char* id, std::string_view title, bool is_current, Color resting = theme::muted);
  /// A line of a list, which the caller draws on. Returns whether it was clicked.
  bool row(const char* id, bool selected, Point size);

  // An absent value stands for a selection whose values differ.
  std::optional<std::size_t> choice(const char* id, Words names, std::optional<std::size_t> value,
                                    double width = 0, bool lit = false);
  std::optional<std::int32_t> number(const char* id, std::optional<std::int32_t> value,
                                     const NumberField& field);
  std::optional<std::int64_t> wide_number(const char* id, std::optional<std::int64_t> value,
                                          const NumberField& field);
  /// Two numbers on one row. Returns the one that changed.
  std::optional<std::pair<Axis, std::int32_t>> pair(const char* id,
                                                    std::array<std::optional<std::int32_t>, 2> values,
                                                    NumberField field = {});
  std::optional<std::pair<Axis, std::int64_t>> wide_pair(const char* id,
                                                         std::array<std::optional<std::int64_t>, 2> values,
                                                         NumberField field);
  std::optional<std::string> text_field(const char* id, const std::string& value, const char* hint = "",
                                        int lines = 1);
  /// For text that acts as it is typed. Returns whether Enter was pressed.
  bool live_text(const char* id, std::string& text, const char* hint, double width = 0);
  /// Lines of code, which change as they are typed.
  void code_text(const char* id, std::string& text, Point size, bool can_be_edited);
  std::optional<Color> color(const char* id, Color value);

  /// In this frame, and not the one in which the current window appeared.
  bool pressed(Key which) const { return port_.pressed(which) && !ImGui::IsWindowAppearing(); }
  bool dragging() const { return drag_.has_value(); }
  /// Lets go of the value being dragged.
  void drop();

  /// Notes where the last item is, under the current scope.
  void mark(std::string_view id) { landmarks_[scope_ + std::string(id)] = last_item(); }
  /// Where each control of the last frame is, by its scope and id, for whoever drives the window.
  const std::map<std::string, Rect>& landmarks() const { return landmarks_; }

  /// Why a typed value was refused.
  std::string complaint;

 private:
  struct Drag {
    ImGuiID id = 0;
    std::int64_t origin = 0;
    double start = 0;
    int frame = 0;
  };

  std::string broken_into_lines(std::string_view words, Type type, double width);
  std::optional<std::string> edit_text(const char* id, const std::string& value, const char* hint, int lines);
  std::optional<std::int64_t> drag_number(std::optional<std::int64_t> value, const NumberField& field,
                                          double width);
  std::optional<std::int64_t> parse_number(std::string_view typed, const NumberField& field);
  void draw_number(std::optional<std::int64_t> value, const NumberField& field, const Rect& area,
                   bool hovered);

  ImGuiPort& port_;
  double scale_ = 1;
  std::string scope_;
  std::map<std::string, Rect> landmarks_;
  std::optional<Drag> drag_;
  ImGuiID editing_ = 0;
  ImGuiID typed_in_ = 0;
  std::string typed_;
};

/// Calls `row` for those of a long list that are in view.
template <class Row>
void rows_in_view(std::size_t count, double height, Row row) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count), static_cast<float>(height));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) row(static_cast<std::size_t>(i));
  }
  ImGui::PopStyleVar();
}

/// With a capital first letter.
std::string capitalised(std::string_view word);

}  // namespace shadowbox
