description: For tests only, with the family's smallest useful seed
family: fm15
seed: -33
