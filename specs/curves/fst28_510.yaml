description: Listed by Aranha, Fotiadis and Guillevic for the 192-bit level
family: fst28
seed: 2^32 - 2^25 + 2^22 + 2^15 + 1
a: 1
