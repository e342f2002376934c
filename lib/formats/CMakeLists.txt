reelmath_module(formats PUBLIC reelmath_machine PRIVATE nlohmann_json::nlohmann_json PkgConfig::GMP PkgConfig::CRYPTO)
