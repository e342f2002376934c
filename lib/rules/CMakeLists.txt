reelmath_module(rules PUBLIC reelmath_machine)
