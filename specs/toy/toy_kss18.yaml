description: For tests only, with the family's smallest useful seed
family: kss18
seed: -1540
