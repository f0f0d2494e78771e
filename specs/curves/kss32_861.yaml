description: Listed by Aranha, Fotiadis and Guillevic for the 256-bit level
family: kss32
seed: 2^49 - 2^30 + 2^18 + 2^14 - 2^12 - 2^2 - 1
