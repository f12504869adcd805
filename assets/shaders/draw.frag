// The renderer puts the version first, since it differs between OpenGL and WebGL.

uniform sampler2D image;

in vec2 texel;
in vec4 tint;

out vec4 result;

void main() { result = tint * texture(image, texel); }
