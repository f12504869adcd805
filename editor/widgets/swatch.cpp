#include "editor/widgets/swatch.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

void draw_swatch(const Host& host, const std::shared_ptr<const Image>& image, const Box& source,
                 const Rect& area) {
  if (!image) return;
  const auto share = [&](Vec2 texel) {
    return to_imgui(
        Point{static_cast<double>(texel.x) / image->size.x, static_cast<double>(texel.y) / image->size.y});
  };
  ImGui::GetWindowDrawList()->AddImage(ImGuiPort::texture_id(host.texture(image)), to_imgui(area.min),
                                       to_imgui(area.max), share(source.min), share(source.max));
}

}  // namespace shadowbox
