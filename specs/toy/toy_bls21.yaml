description: For tests only, with the family's smallest useful seed
family: bls21
seed: 7
