file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  platform/*.cpp geometry/*.cpp scene/*.cpp sim/*.cpp rules/*.cpp run/*.cpp io/*.cpp library/*.cpp
  sources/built_in/*.cpp)
list(APPEND sources sources/simulate.cpp)
keep_own_platform(sources)
add_library(shadowbox_core STATIC ${sources})
add_library(shadowbox::core ALIAS shadowbox_core)
shadowbox_target(shadowbox_core)
precompile_headers(shadowbox_core)
target_include_directories(shadowbox_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(shadowbox_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> hwy::hwy)
target_include_directories(shadowbox_core SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
# Highway has this one include itself.
set_source_files_properties(geometry/broad_phase/box_scans.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32)  # platform/windows/utf8_paths.cpp says why.
  set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  set_source_files_properties(platform/windows/utf8_paths.cpp PROPERTIES COMPILE_DEFINITIONS SHADOWBOX_WIDENING="${widening}")
  target_link_options(shadowbox_core PUBLIC LINKER:--wrap=${widening},--undefined=__wrap_${widening})
endif()
if(EMSCRIPTEN)
  set(imports ${CMAKE_CURRENT_SOURCE_DIR}/platform/web/imports.js)
  set_target_properties(shadowbox_core PROPERTIES INTERFACE_LINK_DEPENDS ${imports})
  # The stack is as large as Linux's, for which the limits on nesting are chosen.
  target_link_options(shadowbox_core PUBLIC --js-library=${imports} -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
endif()
# A game may be a shared library, as an engine's plug-in is.
set_target_properties(shadowbox_core PROPERTIES
  EXPORT_NAME core POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

if(SHADOWBOX_INSTALL AND NOT ((WIN32 OR EMSCRIPTEN) AND SHADOWBOX_APP))  # Those are for people who use the program.
  include(CMakePackageConfigHelpers)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shadowbox)
  write_basic_package_version_file(shadowbox-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS shadowbox_core EXPORT shadowbox-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/shadowbox TYPE INCLUDE)
  install(EXPORT shadowbox-targets NAMESPACE shadowbox:: DESTINATION ${package_folder})
  install(FILES shadowbox-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/shadowbox-config-version.cmake
    DESTINATION ${package_folder})
endif()

# These are the program's own, so that a game which embeds the core needs no Lua, sockets, threads, XML or zstd.
function(shadowbox_private_part part patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  keep_own_platform(sources)
  add_library(shadowbox_${part} STATIC ${sources})
  shadowbox_target(shadowbox_${part})
  target_link_libraries(shadowbox_${part} PUBLIC shadowbox::core PRIVATE ${ARGN})
endfunction()

if(SHADOWBOX_APP OR SHADOWBOX_TESTS)
  shadowbox_private_part(sources "judge/*.cpp;lab/*.cpp;sources/script/*.cpp;sources/recording/*.cpp;sources/link/*.cpp"
    shadowbox_assets shadowbox_lua shadowbox_asio Threads::Threads)
  # Asio brings in the system's own headers, and all their names.
  # One thread at a time uses a connection, so it needs none of Asio's fences, which ThreadSanitizer cannot follow.
  set_source_files_properties(sources/link/connection.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS ASIO_DISABLE_FENCED_BLOCK)
  # A tick is mostly short calls into Lua.
  target_compile_options(shadowbox_sources PRIVATE $<$<PLATFORM_ID:Linux>:-fno-plt>)
  shadowbox_private_part(search search/*.cpp Threads::Threads)
  target_link_libraries(shadowbox_search PUBLIC shadowbox_sources shadowbox_cereal)
  shadowbox_private_part(formats formats/*.cpp shadowbox_assets pugixml::pugixml ZLIB::ZLIB ${ZSTD_LIBRARY} shadowbox_stb)
  target_link_libraries(shadowbox_formats PUBLIC shadowbox_sources)
  target_compile_definitions(shadowbox_formats PRIVATE ZLIB_CONST)
  if(EMSCRIPTEN)  # libc++ has no such flag for a regular expression, and gives up on a slow one by itself.
    target_compile_definitions(shadowbox_formats PRIVATE __polynomial=ECMAScript)
  endif()
  precompile_headers(shadowbox_formats)
  skip_optimising_when_sanitized(shadowbox_formats)
  if(SHADOWBOX_SANITIZE MATCHES address)  # g++ 12 then warns falsely within <regex>.
    target_compile_options(shadowbox_formats PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endif()
endif()
