cmake_minimum_required(VERSION 3.25)
project(reelmath VERSION 0.1.0 DESCRIPTION "Slot-machine mathematics" LANGUAGES CXX)

option(REELMATH_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(REELMATH_WERROR "Treat compiler warnings as errors" OFF)
set(REELMATH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/module.cmake)
include(cmake/dependencies.cmake)

# Data flows one way, so a folder includes only from those before it.
foreach(folder support machine formats rules stats kernel exact simulate sheets audit tune report batch play)
  if(EXISTS ${PROJECT_SOURCE_DIR}/lib/${folder}/CMakeLists.txt)
    add_subdirectory(lib/${folder})
  endif()
endforeach()
if(EXISTS ${PROJECT_SOURCE_DIR}/apps/reelmath/CMakeLists.txt)
  add_subdirectory(apps/reelmath)
endif()

if(REELMATH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

option(REELMATH_FUZZ "Build the libFuzzer targets; see fuzz/run" OFF)
if(REELMATH_FUZZ)
  add_subdirectory(fuzz)
endif()
