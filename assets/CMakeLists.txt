# Presets, sprites and shaders are compiled into the program, so that it starts from any folder.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} presets/* levels/* lessons/* recordings/* lua/* scripts/* sprites/* shaders/*)
add_custom_command(
  OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/assets.cpp -P embed.cmake
  DEPENDS ${files} embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Embedding the assets"
  VERBATIM)
add_library(shadowbox_assets STATIC ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
shadowbox_target(shadowbox_assets)
