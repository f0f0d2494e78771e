description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: kss16
seed: 2^78 - 2^76 - 2^28 + 2^14 + 2^7 + 1
a: 1
