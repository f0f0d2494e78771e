description: For tests only, with the family's smallest useful seed
family: bls24
seed: 10
