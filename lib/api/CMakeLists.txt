# One shared library holds the modules, so that its users need none of their headers or dependencies.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reelmath_api SHARED ${sources})
add_library(reelmath::reelmath ALIAS reelmath_api)
reelmath_configure(reelmath_api)
target_include_directories(reelmath_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(reelmath_api PRIVATE REELMATH_VERSION="${PROJECT_VERSION}")
target_link_libraries(reelmath_api PRIVATE reelmath_report)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(reelmath_api PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
# A new minor version may add fields to the header's structs, so it has a new soname.
set_target_properties(reelmath_api PROPERTIES
  OUTPUT_NAME reelmath EXPORT_NAME reelmath
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON LINK_DEPENDS ${exports})
