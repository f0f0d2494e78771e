description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: kss18
seed: -2^85 - 2^31 - 2^26 + 2^6
