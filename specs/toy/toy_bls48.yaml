description: For tests only, with the family's smallest useful seed
family: bls48
seed: -587
