description: For tests only, with the family's smallest useful seed
family: fst22_63
seed: 25
