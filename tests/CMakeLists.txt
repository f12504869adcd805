include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
shadowbox_target(test_support)
target_link_libraries(test_support PUBLIC shadowbox::core GTest::gtest GTest::gmock)
target_compile_definitions(test_support PUBLIC SHADOWBOX_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

function(shadowbox_tests part)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_executable(${part}_tests ${sources})
  shadowbox_target(${part}_tests)
  target_link_libraries(${part}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  # Checks expand to a great deal of code that gains nothing from being optimised.
  target_compile_options(${part}_tests PRIVATE -O0)
  gtest_discover_tests(${part}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${part} TIMEOUT 300)
endfunction()

shadowbox_tests(core)

if(SHADOWBOX_APP)
  shadowbox_tests(editor shadowbox_editor shadowbox_assets)
  shadowbox_tests(app shadowbox_editor)
  target_compile_definitions(app_tests PRIVATE SHADOWBOX_PROGRAM="$<TARGET_FILE:shadowbox>")
  add_dependencies(app_tests shadowbox)
endif()

if(SHADOWBOX_APP AND SHADOWBOX_BENCHMARKS)
  file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(benchmarks ${sources})
  shadowbox_target(benchmarks)
  target_link_libraries(benchmarks PRIVATE test_support shadowbox_editor benchmark::benchmark_main)
endif()
