description: For tests only, with the family's smallest useful seed
family: kss32
seed: -4319055
