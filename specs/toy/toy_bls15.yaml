description: For tests only, with the family's smallest useful seed
family: bls15
seed: -20
