reelmath_module(tune PUBLIC reelmath_audit)
