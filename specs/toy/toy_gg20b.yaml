description: For tests only, with the family's smallest useful seed
family: gg20b
seed: 3515
