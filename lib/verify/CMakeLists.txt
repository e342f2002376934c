pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
reelmath_module(verify PUBLIC reelmath_report PRIVATE PkgConfig::ZSTD)
