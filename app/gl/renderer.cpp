#include "app/gl/renderer.hpp"

#include <fmt/core.h>

#include <bit>

#include "assets/assets.hpp"
#include "editor/view/theme.hpp"
#include "editor/widgets/imgui_port.hpp"

namespace shadowbox {
namespace {

void attach_shader(GLuint program, GLenum kind, std::string_view preamble, std::string_view name) {
  const std::string source = std::string(preamble).append(asset(name));
  const char* text = source.data();
  const auto length = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

/// For each corner, the way out that moves both of its edges by one pixel.
std::vector<Point> outward_mitres(std::span<const Point> corners) {
  const std::size_t count = corners.size();
  const double winding = signed_area(corners);
  const auto normal = [&](std::size_t edge) {
    return unit(perpendicular(corners[(edge + 1) % count] - corners[edge % count])) * (winding > 0 ? -1 : 1);
  };
  std::vector<Point> mitres;
  for (std::size_t i = 0; i < count; ++i) {
    const Point mean = (normal(i + count - 1) + normal(i)) * 0.5;
    mitres.push_back(mean * (1 / std::max(dot(mean, mean), 0.1)));
  }
  return mitres;
}

}  // namespace

Renderer::Renderer(std::string_view shader_preamble) : program_(glCreateProgram()) {
  attach_shader(program_, GL_VERTEX_SHADER, shader_preamble, "shaders/draw.vert");
  attach_shader(program_, GL_FRAGMENT_SHADER, shader_preamble, "shaders/draw.frag");
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  assert(linked == GL_TRUE);

  glGenVertexArrays(1, &layout_);
  glBindVertexArray(layout_);
  glGenBuffers(1, &buffer_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  const auto attribute = [](GLuint location, GLint count, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, sizeof(Vertex),
                          std::bit_cast<const void*>(offset));
  };
  attribute(0, 2, GL_FLOAT, 0);
  attribute(1, 2, GL_FLOAT, 2 * sizeof(float));
  attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
}

Renderer::~Renderer() {
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &layout_);
  glDeleteProgram(program_);
}

GLuint Renderer::texture(const std::shared_ptr<const Image>& image) {
  if (const auto known = textures_.find(image); known != textures_.end()) return known->second.name();
  // Texture coordinates are fractions of the whole, so a reduced image lies just where the whole one would.
  const std::int32_t longest = Texture::longest_side();
  for (Vec2 size{std::min(image->size.x, longest), std::min(image->size.y, longest)};;
       size = {(size.x + 1) / 2, (size.y + 1) / 2}) {
    const Image smaller = size == image->size ? Image{} : reduced(*image, size);
    const Color* pixels = (size == image->size ? *image : smaller).pixels.data();
    const Texture& made = textures_.try_emplace(image, size, pixels, true).first->second;
    if (made.is_stored() || std::max(size.x, size.y) <= 1) return made.name();
    textures_.erase(image);
  }
}

void Renderer::flush() {
  if (batch_.empty()) return;
  glBindTexture(GL_TEXTURE_2D, batch_texture_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(batch_.size() * sizeof(Vertex)), batch_.data(),
               GL_STREAM_DRAW);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(batch_.size()));
  batch_.clear();
}

void Renderer::use_texture(GLuint texture) {
  if (texture != batch_texture_) flush();
  batch_texture_ = texture;
}

void Renderer::add_vertex(Point position, Point uv, Color color) {
  batch_.push_back({{static_cast<float>(position.x), static_cast<float>(position.y), static_cast<float>(uv.x),
                     static_cast<float>(uv.y)},
                    color});
}

void Renderer::add(const Fill& fill, std::span<const Point> corners) {
  const Texturing& texturing = fill.texturing;
  use_texture(texturing.image ? texture(texturing.image) : atlas_.texture());
  const auto uv_at = [&](Point point) {
    if (!texturing.image) return Point{2, 2} * (1.0 / GlyphAtlas::side);
    const Point offset = point - texturing.origin;
    return Point{dot(offset, texturing.across) / texturing.scale.x / texturing.image->size.x,
                 dot(offset, texturing.down) / texturing.scale.y / texturing.image->size.y};
  };
  // Whole repeats are taken off, which keeps far-away tiles exact in 32 bits.
  const Point repeats{std::floor(uv_at(corners[0]).x), std::floor(uv_at(corners[0]).y)};
  const std::vector<Point> mitres = fill.smooth ? outward_mitres(corners) : std::vector<Point>{};
  const auto corner = [&](std::size_t index, bool outer) {
    const std::size_t i = index % corners.size();
    const Point point = fill.smooth ? corners[i] + mitres[i] * (outer ? 0.5 : -0.5) : corners[i];
    add_vertex(point, uv_at(point) - repeats, outer ? theme::faded(fill.color, 0) : fill.color);
  };
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    for (const std::size_t index : {std::size_t{0}, i, i + 1}) corner(index, false);
  }
  // A rim one pixel wide that fades out is what smooths an edge.
  for (std::size_t i = 0; i < mitres.size(); ++i) {
    for (const auto& [index, outer] :
         {std::pair{i, false}, {i, true}, {i + 1, true}, {i, false}, {i + 1, true}, {i + 1, false}})
      corner(index, outer);
  }
}

void Renderer::add_glyph(const Rect& area, const Box& texels, const Text& text) {
  const Rect cut = common_part(area, text.clip);
  if (cut.size().x <= 0 || cut.size().y <= 0) return;
  const double stretch = texels.size().x / area.size().x;
  const std::array corners = cut.corners();
  for (const std::size_t i : {0U, 1U, 2U, 0U, 2U, 3U}) {
    add_vertex(corners[i],
               (to_point(texels.min) + (corners[i] - area.min) * stretch) * (1.0 / GlyphAtlas::side),
               text.color);
  }
}

void Renderer::add(const Text& text) {
  use_texture(atlas_.texture());
  const double drawn_size = std::min(text.size, GlyphAtlas::largest);
  const double stretch = text.size / drawn_size;
  for (const auto& [letter, offset] : lay_out(text.text, text.size, text.face).letters) {
    const Point pen = text.at + offset;
    if (!text.clip.grown(2 * text.size).contains(pen)) continue;
    const double shift = drawn_size > 32 ? 0 : std::floor((pen.x - std::floor(pen.x)) * 3) / 3;
    const GlyphAtlas::Glyph* glyph = atlas_.find(letter, drawn_size, text.face, shift);
    if (glyph == nullptr) {
      flush();
      atlas_.clear();
      glyph = atlas_.find(letter, drawn_size, text.face, shift);
    }
    if (glyph == nullptr) continue;
    const Point corner = Point{std::floor(pen.x), std::round(pen.y)} + to_point(glyph->offset) * stretch;
    add_glyph({corner, corner + to_point(glyph->texels.size()) * stretch}, glyph->texels, text);
  }
}

void Renderer::draw(const DrawList& list, Vec2 size) {
  std::erase_if(textures_, [](const auto& entry) { return entry.first.use_count() == 1; });
  glViewport(0, 0, size.x, size.y);
  glClearColor(theme::backdrop.r / 255.0F, theme::backdrop.g / 255.0F, theme::backdrop.b / 255.0F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glUseProgram(program_);
  glUniform2f(glGetUniformLocation(program_, "screen_size"), static_cast<float>(size.x),
              static_cast<float>(size.y));
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  for (const DrawList::Item& item : list.items()) {
    if (const Fill* fill = std::get_if<Fill>(&item)) add(*fill, list.corners(*fill));
    if (const Text* text = std::get_if<Text>(&item)) add(*text);
  }
  flush();
}

void Renderer::draw_over(const ImDrawData& panels) {
  glEnable(GL_SCISSOR_TEST);
  for (int list_index = 0; list_index < panels.CmdListsCount; ++list_index) {
    const ImDrawList& list = *panels.CmdLists[list_index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& clip = command.ClipRect;
      if (clip.z <= clip.x || clip.w <= clip.y) continue;
      glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(panels.DisplaySize.y - clip.w),
                static_cast<GLsizei>(clip.z - clip.x), static_cast<GLsizei>(clip.w - clip.y));
      use_texture(static_cast<GLuint>(ImGuiPort::texture_of(command)));
      for (const ImDrawIdx index : std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
        const ImDrawVert& vertex = list.VtxBuffer.Data[command.VtxOffset + index];
        batch_.push_back(
            {{vertex.pos.x, vertex.pos.y, vertex.uv.x, vertex.uv.y}, std::bit_cast<Color>(vertex.col)});
      }
      flush();
    }
  }
  glDisable(GL_SCISSOR_TEST);
}

Image Renderer::read_pixels(Vec2 size) {
  const auto width = static_cast<std::size_t>(size.x);
  Image image{size, std::vector<Color>(width * static_cast<std::size_t>(size.y))};
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  // OpenGL's rows run from the bottom.
  for (Color *top = image.pixels.data(), *bottom = top + image.pixels.size() - width; top < bottom;
       top += width, bottom -= width) {
    std::swap_ranges(top, top + width, bottom);
  }
  for (Color& pixel : image.pixels) pixel.a = 255;
  return image;
}

Result<Image> Renderer::draw_to_image(const DrawList& list, Vec2 size) {
  if (std::max(size.x, size.y) > Texture::longest_side())
    return Error{fmt::format("a picture of {}x{} is over this graphics driver's limit of {} pixels a side",
                             size.x, size.y, Texture::longest_side())};
  const Texture target(size, nullptr, true);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.name(), 0);
  Result<Image> image = Error{fmt::format("OpenGL has no room for a picture of {}x{}", size.x, size.y)};
  if (target.is_stored() && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
    draw(list, size);
    image = read_pixels(size);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &framebuffer);
  return image;
}

}  // namespace shadowbox
