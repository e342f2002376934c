pkg_check_modules(XLSXWRITER REQUIRED IMPORTED_TARGET xlsxwriter)
reelmath_module(report PUBLIC reelmath_audit reelmath_tune PRIVATE PkgConfig::XLSXWRITER)
target_compile_definitions(reelmath_report PRIVATE REELMATH_VERSION="${PROJECT_VERSION}")
reelmath_embed(reelmath_report page.css)
