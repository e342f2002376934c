reelmath_module(stake PUBLIC reelmath_verify PRIVATE PkgConfig::ZSTD)
