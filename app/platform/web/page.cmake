# The program for a browser, and the folder that a static host serves.

file(GLOB sources CONFIGURE_DEPENDS platform/web/*.cpp gl/*.cpp window/drawing.cpp window/report.cpp)
add_executable(shadowbox ${sources})
shadowbox_target(shadowbox)
target_link_libraries(shadowbox PRIVATE shadowbox_editor shadowbox_assets shadowbox_minizip ZLIB::ZLIB glad)

set(imports ${CMAKE_CURRENT_LIST_DIR}/imports.js)
set_target_properties(shadowbox PROPERTIES LINK_DEPENDS ${imports})
# With WASMFS the files are in the program's own memory, so a worker that is given a copy of that has them too.
target_link_options(shadowbox PRIVATE --js-library=${imports} --no-entry -sWASMFS -sMODULARIZE -sEXPORT_ES6
  -sENVIRONMENT=web,worker -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sINITIAL_MEMORY=32MB -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_malloc,_free,_program_receive,_program_input,_program_turn,_program_run_task
  -sEXPORTED_RUNTIME_METHODS=HEAPU8)
foreach(font opentype/inter/Inter-Regular.otf opentype/inter/Inter-SemiBold.otf
    truetype/jetbrains-mono/JetBrainsMono-Regular.ttf truetype/font-awesome/fontawesome-webfont.ttf)
  cmake_path(GET font FILENAME name)
  file(REAL_PATH /usr/share/fonts/${font} font)
  target_link_options(shadowbox PRIVATE --embed-file=${font}@/fonts/${name})
endforeach()

if(SHADOWBOX_INSTALL)
  install(FILES $<TARGET_FILE:shadowbox> ${PROJECT_BINARY_DIR}/shadowbox.wasm ../assets/sprites/icon.png DESTINATION .)
  install(DIRECTORY platform/web/page/ DESTINATION . PATTERN *.ts EXCLUDE PATTERN index.html EXCLUDE)
  # A host that compresses the program tells only the compressed size, so the page has the real one for its progress bar.
  install(CODE "file(SIZE \"${PROJECT_BINARY_DIR}/shadowbox.wasm\" program_size)
    configure_file(\"${CMAKE_CURRENT_LIST_DIR}/page/index.html\" \"\${CMAKE_INSTALL_PREFIX}/index.html\" @ONLY)")
endif()
