description: From Page, Smart and Vercauteren; far below current security levels
family: mnt6_h2
seed: 759591185101609788907876251209201
D: 6188410
a: -3
b: 0xf99d400c2c7ded3542eaa3662e551b389489a8d38c69ee1a818753f
tower: [v^3 + 4, w^2 - v]
