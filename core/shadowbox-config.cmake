# What find_package(shadowbox) reads. The library is static, so a program links what it uses too.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(hwy)
include(${CMAKE_CURRENT_LIST_DIR}/shadowbox-targets.cmake)
