#pragma once

#include <glad/gl.h>

#include "editor/document/images.hpp"

namespace shadowbox {

/// An RGBA texture that repeats.
class Texture {
 public:
  /// The pixels may be null. `crisp` enlarges without blending neighbours, as pixel art needs.
  Texture(Vec2 size, const Color* pixels, bool crisp) {
    glGenTextures(1, &name_);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, crisp ? GL_NEAREST : GL_LINEAR);
    glGetError();  // Forgets any earlier one.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    is_stored_ = glGetError() == GL_NO_ERROR;
  }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() { glDeleteTextures(1, &name_); }

  /// In pixels, as the graphics driver has it.
  static std::int32_t longest_side() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
  }

  GLuint name() const { return name_; }
  /// False if the driver had no room for it.
  bool is_stored() const { return is_stored_; }

  void write(const Box& area, const Color* pixels) const {
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.min.x, area.min.y, area.size().x, area.size().y, GL_RGBA,
                    GL_UNSIGNED_BYTE, pixels);
  }

 private:
  GLuint name_ = 0;
  bool is_stored_ = false;
};

}  // namespace shadowbox
