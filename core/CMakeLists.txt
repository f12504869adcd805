file(GLOB sources CONFIGURE_DEPENDS geometry/*.cpp scene/*.cpp sim/*.cpp io/*.cpp)
add_library(shadowbox_core STATIC ${sources})
add_library(shadowbox::core ALIAS shadowbox_core)
shadowbox_target(shadowbox_core)
target_include_directories(shadowbox_core PUBLIC include)
target_link_libraries(shadowbox_core PRIVATE nlohmann_json::nlohmann_json hwy::hwy)

# These two are the program's own, so that a game which embeds the core needs no threads, XML or zstd.
function(shadowbox_private_part part)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_library(shadowbox_${part} STATIC ${sources})
  shadowbox_target(shadowbox_${part})
  target_link_libraries(shadowbox_${part} PUBLIC shadowbox::core PRIVATE ${ARGN})
endfunction()

if(SHADOWBOX_APP OR SHADOWBOX_TESTS)
  shadowbox_private_part(search Threads::Threads)
  shadowbox_private_part(formats pugixml::pugixml ZLIB::ZLIB ${ZSTD_LIBRARY})
endif()
