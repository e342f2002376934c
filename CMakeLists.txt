cmake_minimum_required(VERSION 3.25)
project(reelmath VERSION 0.1.0 DESCRIPTION "Slot-machine mathematics" LANGUAGES CXX)

option(REELMATH_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(REELMATH_WERROR "Treat compiler warnings as errors" OFF)
set(REELMATH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Parsing the headers once for several files makes a cold build several times quicker.
option(CMAKE_UNITY_BUILD "Compile the files of a folder together" ${PROJECT_IS_TOP_LEVEL})
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
endif()

include(cmake/module.cmake)
include(cmake/dependencies.cmake)

# Data flows one way, so a folder includes only from those before it.
foreach(folder support machine formats rules stats kernel exact simulate sheets audit tune report batch play)
  add_subdirectory(lib/${folder})
endforeach()
add_subdirectory(apps/reelmath)

if(REELMATH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

option(REELMATH_FUZZ "Build the libFuzzer targets; see fuzz/run" OFF)
if(REELMATH_FUZZ)
  add_subdirectory(fuzz)
endif()
