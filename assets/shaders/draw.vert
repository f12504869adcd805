// The renderer puts the version first, since it differs between OpenGL and WebGL.

uniform vec2 screen_size;

layout(location = 0) in vec2 position;  // Pixels from the top left.
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

out vec2 texel;
out vec4 tint;

void main() {
  texel = uv;
  tint = color;
  gl_Position = vec4((position / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
