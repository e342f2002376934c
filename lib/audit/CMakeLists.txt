reelmath_module(audit PUBLIC reelmath_rules reelmath_formats $<TARGET_NAME_IF_EXISTS:reelmath_exact>
                reelmath_simulate PRIVATE PkgConfig::GMP)
reelmath_embed(reelmath_audit jurisdictions.csv)
