description: For tests only, with the family's smallest useful seed
family: kss16
seed: 3455
