description: For tests only, with the family's smallest useful seed
family: bls42
seed: -575
