find_package(doctest 2.4 REQUIRED)
get_property(modules GLOBAL PROPERTY REELMATH_MODULES)

file(GLOB helpers CONFIGURE_DEPENDS common/*.cpp)
add_library(reelmath_test_common STATIC ${helpers})
reelmath_configure(reelmath_test_common)
set_source_files_properties(common/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(reelmath_test_common PUBLIC .)
target_link_libraries(reelmath_test_common PUBLIC ${modules} doctest::doctest nlohmann_json::nlohmann_json)
target_compile_definitions(reelmath_test_common
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE REELMATH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" REELMATH_PROGRAM="${PROJECT_BINARY_DIR}/reelmath")

# Each folder with *_test.cpp files is one test program.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  reelmath_configure(${folder}_tests)
  # The time goes into the library, so optimizing the tests' own code would only slow the build.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE reelmath_test_common)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endforeach()
target_link_libraries(api_tests PRIVATE reelmath::reelmath)

# The longest start first, so that no core is idle at the end.
set_tests_properties(simulate cases docs exact PROPERTIES COST 1000)

# These tests put workbooks together from their XML.
target_link_libraries(formats_tests PRIVATE PkgConfig::ZIP)
target_link_libraries(verify_tests PRIVATE PkgConfig::ZSTD)

# The cases in ../shared are not part of the repository.
if(TEST cases)
  set_tests_properties(cases PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: no shared folder")
endif()
