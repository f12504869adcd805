#pragma once

#include "editor/tools/toolbox.hpp"
#include "editor/view/field_view.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

struct FieldParts {
  FieldView& view;
  Toolbox& tools;
  /// What is left over of the wheel's turning. A touchpad sends fractions of a notch.
  double& wheel;
  /// A field of the inspector that is to get the keyboard.
  std::string& focus;
  bool left_button_pans = false;
  /// If given, there are no tools, and a click only selects among these.
  const OnShow* only_selects = nullptr;
  Selection& selection;
  bool has_rulers = true;
};

/// Takes the pointer over the field.
void field_panel(Widgets& ui, const FieldParts& parts);

}  // namespace shadowbox
