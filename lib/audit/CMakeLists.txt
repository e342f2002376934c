reelmath_module(audit PUBLIC reelmath_formats reelmath_exact reelmath_simulate PRIVATE PkgConfig::GMPXX)
reelmath_embed(reelmath_audit jurisdictions.csv)
