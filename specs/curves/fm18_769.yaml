description: Considered by Aranha, Fotiadis and Guillevic, and set aside for its size
family: fm18
seed: -(2^64 + 2^35 - 2^11 + 1)
