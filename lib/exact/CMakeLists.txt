reelmath_module(exact PUBLIC reelmath_kernel)
