cmake_minimum_required(VERSION 3.22)
project(Shadowbox VERSION 0.2.0 LANGUAGES CXX)

option(SHADOWBOX_APP "Build the editor and the program" ${PROJECT_IS_TOP_LEVEL})
option(SHADOWBOX_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SHADOWBOX_BENCHMARKS "Build the benchmarks" OFF)
option(SHADOWBOX_PEERS "Benchmark CGAL, Bullet and Box2D too" OFF)
option(SHADOWBOX_STRICT "Treat warnings as errors" OFF)
option(SHADOWBOX_UNITY "Compile neighbouring sources together" ON)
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

# The folders of the other system's sources.
if(WIN32)
  set(foreign_sources "/platform/posix/")
else()
  set(foreign_sources "/platform/windows/")
endif()

# Compiles up to 16 sources of a folder and its subfolders at a time. The build is much quicker.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SHADOWBOX_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    string(REGEX MATCH "^(sources/)?[a-z_]+/" folder "${relative}")
    string(REPLACE "/" "" folder "${folder}")
    set(most 16)
    if(folder MATCHES "^(sim|rules)$")  # All in one, so that a tick's small steps are inlined.
      set(folder sim)
      set(most 64)
    endif()
    math(EXPR count_${folder} "${count_${folder}} + 1")
    math(EXPR batch "(${count_${folder}} - 1) / ${most}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
endfunction()

# For a target with enough batches to repay it. A build of each source alone is there to show missing includes, so it
# gets none.
function(precompile_headers target)
  if(SHADOWBOX_UNITY AND PROJECT_IS_TOP_LEVEL)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <charconv> <cmath> <deque> <filesystem> <functional>
      <map> <memory> <numeric> <optional> <set> <span> <unordered_map> <variant> <vector> <fmt/format.h>)
  endif()
endfunction()

# What every target of ours is compiled with. Private headers are included by their path from the top.
function(shadowbox_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE fmt::fmt)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wnon-virtual-dtor -Wformat=2
    -Wno-missing-field-initializers  # Fields left out of an initialiser take their declared defaults.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>  # g++ 12 misreads "text" + std::string (GCC bug 105329).
    $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>
    $<$<BOOL:${SHADOWBOX_STRICT}>:-Werror>)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _USE_MATH_DEFINES)
  endif()
  compile_by_folder(${target})
  if(SHADOWBOX_SANITIZE)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_compile_options(${target} PRIVATE -fsanitize=${SHADOWBOX_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${SHADOWBOX_SANITIZE})
  endif()
endfunction()

# For a target whose tests take less time under a sanitizer than optimising it would.
function(skip_optimising_when_sanitized target)
  if(SHADOWBOX_SANITIZE AND NOT SHADOWBOX_SANITIZE MATCHES fuzzer)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

include(third_party/dependencies.cmake)
if(SHADOWBOX_INSTALL)
  include(GNUInstallDirs)
  set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/shadowbox)
  if(WIN32)  # All in one folder, to unpack anywhere.
    set(CMAKE_INSTALL_BINDIR .)
    set(CMAKE_INSTALL_DOCDIR .)
  endif()
  include(third_party/licences.cmake)
  install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

add_subdirectory(core)
if(SHADOWBOX_APP OR SHADOWBOX_TESTS)
  add_subdirectory(assets)
endif()
if(SHADOWBOX_APP)
  add_subdirectory(editor)
  add_subdirectory(app)
endif()
if(SHADOWBOX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
