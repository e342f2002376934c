# Applies the project's language level, warnings and sanitizers to a target.
function(reelmath_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-adds would make the last digit of a result depend on the processor.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                           -ffp-contract=off $<$<BOOL:${REELMATH_WERROR}>:-Werror>)
  # At -O3, GCC 12 reports overlapping copies and unset bytes inside std::string where there are none.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
  if(REELMATH_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${REELMATH_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${REELMATH_SANITIZE})
  endif()
endfunction()

# Builds the current folder of lib/ as the library reelmath_<name>. Further arguments go to target_link_libraries.
function(reelmath_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(reelmath_${name} STATIC ${sources})
  reelmath_configure(reelmath_${name})
  # The modules also go into the shared library. Hidden, their functions inline and call as they do in a program.
  set_target_properties(reelmath_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                    VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(reelmath_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>)
  target_link_libraries(reelmath_${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY REELMATH_MODULES reelmath_${name})
endfunction()

# Lets the target's code include a text file of the current folder as a string: #include "<file>.inc"
function(reelmath_embed target file)
  file(READ ${file} content)
  file(CONFIGURE OUTPUT ${file}.inc CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Lets the target's code include a folder's JSON files as a list of <type>{name, text}: #include "<output>"
function(reelmath_embed_table target output type folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(APPEND entries "${type}{\"${name}\", R\"json(${text})json\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${output} CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
