description: For tests only, with the family's smallest useful seed
family: bls27
seed: 208
