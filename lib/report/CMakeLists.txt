reelmath_module(report PUBLIC reelmath_audit)
target_compile_definitions(reelmath_report PRIVATE REELMATH_VERSION="${PROJECT_VERSION}")
