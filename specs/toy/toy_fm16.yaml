description: For tests only, with the family's smallest useful seed
family: fm16
seed: -140
