include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
shadowbox_target(test_support)
target_link_libraries(test_support PUBLIC shadowbox::core GTest::gtest GTest::gmock)
target_compile_definitions(test_support PUBLIC SHADOWBOX_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

if(EMSCRIPTEN)  # Node.js runs them, on this system's files.
  target_link_options(test_support INTERFACE -O1 -sNODERAWFS -sEXIT_RUNTIME -sMAXIMUM_MEMORY=4GB)
endif()

add_executable(toy_game games/toy_game.cpp)
shadowbox_target(toy_game)
target_link_libraries(toy_game PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)
target_compile_definitions(test_support INTERFACE SHADOWBOX_TOY_GAME="$<TARGET_FILE:toy_game>")
add_dependencies(test_support toy_game)

# Sanitizers are slow, and are where the long tests are run.
if(SHADOWBOX_SANITIZE)
  set(timeout 7200)
else()
  set(timeout 300)
endif()

# The tests in a folder and below it, as one program that is named and labelled after the folder.
function(shadowbox_tests folder)
  cmake_path(GET folder FILENAME part)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  keep_own_platform(sources)
  if(part STREQUAL core)
    list(FILTER sources EXCLUDE REGEX "/tests/core/(formats|script|search)/")
  endif()
  add_executable(${part}_tests ${sources})
  shadowbox_target(${part}_tests)
  target_link_libraries(${part}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  # Checks expand to a great deal of code that gains nothing from being optimised.
  target_compile_options(${part}_tests PRIVATE -O0)
  gtest_discover_tests(${part}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${part} TIMEOUT ${timeout})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets OBJECT ${sources})
shadowbox_target(fuzz_targets)
target_link_libraries(fuzz_targets PUBLIC shadowbox_formats)
target_compile_definitions(fuzz_targets PRIVATE SHADOWBOX_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/fuzz")

if(SHADOWBOX_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()

shadowbox_tests(core hwy::hwy)
shadowbox_tests(core/formats shadowbox_formats fuzz_targets)
shadowbox_tests(core/search shadowbox_search)
shadowbox_tests(core/script shadowbox_search shadowbox_formats shadowbox_lua)

if(SHADOWBOX_APP AND NOT EMSCRIPTEN)
  shadowbox_tests(editor shadowbox_platform shadowbox_assets)
endif()

# These drive the window through X11.
if(SHADOWBOX_APP AND NOT WIN32 AND NOT EMSCRIPTEN)
  shadowbox_tests(app shadowbox_window)
  target_compile_definitions(app_tests PRIVATE SHADOWBOX_PROGRAM="$<TARGET_FILE:shadowbox>")
  add_dependencies(app_tests shadowbox)
endif()

if(EMSCRIPTEN AND SHADOWBOX_BENCHMARKS)
  add_executable(benchmarks bench/tick_bench.cpp)
  shadowbox_target(benchmarks)
  target_link_libraries(benchmarks PRIVATE test_support shadowbox_editor benchmark::benchmark_main)
  return()
endif()

if(SHADOWBOX_APP AND SHADOWBOX_BENCHMARKS)
  file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(benchmarks ${sources})
  shadowbox_target(benchmarks)
  target_link_libraries(benchmarks PRIVATE test_support shadowbox_window benchmark::benchmark_main)
endif()

if(SHADOWBOX_BENCHMARKS)
  file(GLOB sources CONFIGURE_DEPENDS bench/broad_phase/*.cpp)
  add_executable(broad_phase_benchmarks ${sources})
  shadowbox_target(broad_phase_benchmarks)
  target_link_libraries(broad_phase_benchmarks PRIVATE test_support benchmark::benchmark)
endif()

if(SHADOWBOX_BENCHMARKS AND SHADOWBOX_PEERS)
  file(GLOB sources CONFIGURE_DEPENDS bench/broad_phase/peers/*.cpp)
  add_library(peers OBJECT ${sources})
  shadowbox_target(peers)
  set_target_properties(peers PROPERTIES UNITY_BUILD OFF)  # Their headers are not made to meet.
  # Much of each peer is in its headers, so it gets its best options here.
  target_compile_options(peers PRIVATE -O3 -DNDEBUG)
  target_include_directories(peers SYSTEM PRIVATE ${CGAL_INCLUDE_DIR} ${BULLET_INCLUDE_DIR})
  target_link_libraries(peers PUBLIC shadowbox::core ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY} ${BOX2D_LIBRARY})
  target_link_libraries(broad_phase_benchmarks PRIVATE peers)
endif()
