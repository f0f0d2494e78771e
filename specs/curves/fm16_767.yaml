description: Considered by Aranha, Fotiadis and Guillevic, and set aside for its size
family: fm16
seed: 2^48 + 2^28 + 2^26
