description: For tests only, with the family's smallest useful seed
family: bls12
seed: -38
