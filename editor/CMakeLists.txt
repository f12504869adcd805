file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(shadowbox_editor STATIC ${sources})
shadowbox_target(shadowbox_editor)
precompile_headers(shadowbox_editor)
skip_optimising_when_sanitized(shadowbox_editor)
target_link_libraries(shadowbox_editor
  PUBLIC shadowbox::core shadowbox_formats shadowbox_search shadowbox_imgui shadowbox_stb
  PRIVATE shadowbox_assets)
