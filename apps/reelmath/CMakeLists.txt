file(GLOB sources CONFIGURE_DEPENDS *.cpp)
get_property(modules GLOBAL PROPERTY REELMATH_MODULES)

add_executable(reelmath ${sources})
reelmath_configure(reelmath)
set_target_properties(reelmath PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(reelmath PRIVATE REELMATH_VERSION="${PROJECT_VERSION}")
target_link_libraries(reelmath PRIVATE ${modules})

# CLI11 is slow to compile and runs once, so its one file is built apart and without optimization.
find_package(CLI11 2.1 REQUIRED)
target_link_libraries(reelmath PRIVATE CLI11::CLI11)
set_source_files_properties(parse_flags.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

install(TARGETS reelmath)
