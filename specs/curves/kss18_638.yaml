description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: kss18
seed: 2^80 + 2^77 + 2^76 - 2^61 - 2^53 - 2^14
b: 6
