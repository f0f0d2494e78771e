description: From Page, Smart and Vercauteren; far below current security levels
family: mnt6
seed: -166894367806799003804124700168346650335
D: 56415963
a: -3
b: 0x6e974d68ef44f266ae3dd5d1f97c497c1d5452d1b074a6c06a25d4e5819ccd1c
tower: [v^3 + 6, w^2 - v]
