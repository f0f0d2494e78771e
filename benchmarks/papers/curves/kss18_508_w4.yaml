description: RELIC's K18_P508
family: kss18
seed: -(2^64 + 2^51 - 2^46 - 2^12)
tower: [v^3 - 2, w^3 - v, z^2 - w]
