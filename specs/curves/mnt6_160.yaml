description: From Page, Smart and Vercauteren; far below current security levels
family: mnt6
seed: -447721840290766786294933
D: 1175123707
a: -3
b: 0x299ce219b7b01348fc2b5007b6ab1ee1005676f7
tower: [v^3 + v + 3, w^2 - v]
