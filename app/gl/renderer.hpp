#pragma once

#include <imgui.h>

#include "app/gl/glyph_atlas.hpp"
#include "editor/view/draw_list.hpp"

namespace shadowbox {

/// Draws a draw list with OpenGL, a batch for each run of items that share a texture.
class Renderer {
 public:
  /// Needs a current context, which must outlive it.
  explicit Renderer(std::string_view shader_preamble = "#version 330 core\n");
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Clears the current framebuffer and draws into it.
  void draw(const DrawList& list, Vec2 size);
  /// Draws the panels over what `draw` has just drawn.
  void draw_over(const ImDrawData& panels);
  Result<Image> draw_to_image(const DrawList& list, Vec2 size);
  /// What the current framebuffer holds.
  static Image read_pixels(Vec2 size);

  /// It lasts until a frame after the image is let go. One that is too large for the driver is reduced.
  GLuint texture(const std::shared_ptr<const Image>& image);

 private:
  struct Vertex {
    std::array<float, 4> position_and_uv;
    Color color;
  };

  void add(const Fill& fill, std::span<const Point> corners);
  void add(const Text& text);
  void add_glyph(const Rect& area, const Box& texels, const Text& text);
  void add_vertex(Point position, Point uv, Color color);
  void use_texture(GLuint texture);
  void flush();

  GLuint program_ = 0;
  GLuint layout_ = 0;
  GLuint buffer_ = 0;
  GLuint batch_texture_ = 0;
  std::vector<Vertex> batch_;
  GlyphAtlas atlas_;
  std::map<std::shared_ptr<const Image>, Texture> textures_;
};

}  // namespace shadowbox
