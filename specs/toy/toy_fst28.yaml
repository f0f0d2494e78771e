description: For tests only, and far too small to be secure
family: fst28
seed: 5
