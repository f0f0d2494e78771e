description: For tests only, with the family's smallest useful seed
family: fst28
seed: 5
