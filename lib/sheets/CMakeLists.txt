pkg_check_modules(XLSXWRITER REQUIRED IMPORTED_TARGET GLOBAL xlsxwriter)
reelmath_module(sheets PUBLIC reelmath_formats reelmath_simulate PRIVATE reelmath_solve PkgConfig::XLSXWRITER)

# The starters and the schema are built in, so that the program needs no files beside it.
reelmath_embed_table(reelmath_sheets starters.inc Starter ${CMAKE_CURRENT_SOURCE_DIR}/starters)
set(schema ${PROJECT_SOURCE_DIR}/schema/machine.schema.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
file(READ ${schema} text)
file(CONFIGURE OUTPUT embedded/schema.inc CONTENT "R\"json(@text@)json\"\n" @ONLY)
