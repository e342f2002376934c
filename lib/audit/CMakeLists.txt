reelmath_module(audit PUBLIC reelmath_rules $<TARGET_NAME_IF_EXISTS:reelmath_formats> $<TARGET_NAME_IF_EXISTS:reelmath_exact>
                $<TARGET_NAME_IF_EXISTS:reelmath_simulate> PRIVATE PkgConfig::GMP)
reelmath_embed(reelmath_audit jurisdictions.csv)
