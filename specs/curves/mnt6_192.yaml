description: From Page, Smart and Vercauteren; far below current security levels
family: mnt6_h2
seed: -27962025765875960811156064429
D: 3371809
a: -3
b: 0x7eeafaf4178e7349192e71fa4eb40c681a11a9b5b4f2c0c9
tower: [v^3 + 2, w^2 - v]
