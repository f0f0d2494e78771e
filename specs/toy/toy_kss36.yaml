description: For tests only, with the family's smallest useful seed
family: kss36
seed: -1792
