description: From Page, Smart and Vercauteren; far below current security levels
family: mnt6
seed: 6977132794998645463332845764032208509272432427
D: 12121323
a: -3
b: 0x5607cd7395b5f49c34a289e4072c37a56601b69c8f64f6ba3f827c87dee8279bc2e640f16c279
tower: [v^3 + 5, w^2 - v]
