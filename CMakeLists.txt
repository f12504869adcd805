cmake_minimum_required(VERSION 3.22)
project(Shadowbox VERSION 0.1.0 LANGUAGES CXX)

option(SHADOWBOX_APP "Build the editor and the program" ${PROJECT_IS_TOP_LEVEL})
option(SHADOWBOX_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SHADOWBOX_BENCHMARKS "Build the benchmarks" OFF)
option(SHADOWBOX_PEERS "Benchmark CGAL, Bullet and Box2D too" OFF)
option(SHADOWBOX_STRICT "Treat warnings as errors" OFF)
option(SHADOWBOX_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
set(SHADOWBOX_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  # Assertions stay on: they are cheap, and a bug should stop rather than give a wrong answer.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

# What every target of ours is compiled with. Private headers are included by their path from the top.
function(shadowbox_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE fmt::fmt)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wnon-virtual-dtor -Wformat=2
    -Wno-missing-field-initializers  # Fields left out of an initialiser take their declared defaults.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>  # g++ 12 misreads "text" + std::string (GCC bug 105329).
    $<$<BOOL:${SHADOWBOX_STRICT}>:-Werror>)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory>
    <optional> <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector> <fmt/format.h>)
  if(SHADOWBOX_SANITIZE)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_compile_options(${target} PRIVATE -fsanitize=${SHADOWBOX_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${SHADOWBOX_SANITIZE})
  endif()
endfunction()

include(third_party/dependencies.cmake)
if(SHADOWBOX_INSTALL)
  include(GNUInstallDirs)
  set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/shadowbox)
  include(third_party/licences.cmake)
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

add_subdirectory(core)
if(SHADOWBOX_APP)
  add_subdirectory(assets)
  add_subdirectory(editor)
  add_subdirectory(app)
endif()
if(SHADOWBOX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
