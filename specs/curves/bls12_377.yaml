description: The curve of Zexe, with gnark-crypto's tower and generators
family: bls12
seed: 2^63 + 2^58 + 2^56 + 2^51 + 2^47 + 2^46 + 1
b: 1
tower: [u^2 + 5, v^3 - u, w^2 - v]
twist: D
generators:
  g1:
    x: 0x8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef
    y: 0x1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6
  g2:
    x:
      - 0x18480be71c785fec89630a2a3841d01c565f071203e50317ea501f557db6b9b71889f52bb53540274e3e48f7c005196
      - 0xea6040e700403170dc5a51b1b140d5532777ee6651cecbe7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe
    y:
      - 0x690d665d446f7bd960736bcbb2efb4de03ed7274b49a58e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf
      - 0xf8169fd28355189e549da3151a70aa61ef11ac3d591bf12463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93
hash:
  expand: sha256
  security: 128
  g1:
    map: sswu
    z: 5
    isogeny:
      degree: 2
      a: 0x1ae3a4617c510ea34b3c4687866d1616212919cefb9b37e860f40fde03873fc0a0bf847bffffff8b9857ffffffffff2
      b: 22
      scale: 1/2
    cofactor: 1 - x
  g2:
    map: sswu
    z: [12, 1]
    isogeny:
      degree: 23
      a:
        - 0x152964189f4c623685ae0423eb10294ce6458c064f093208504005b37d04d5d336dc9d66a97093f84d62e778f8c82be
        - 0x735c455387ab435839e5a5dbc1a30510070300f4becac797642fe56985064e95f7d6521a1a6e71004047f835c1f957
      b:
        - 0x19e38372e0d4bf401d2fa5f2261e1e3fc95d51a3857fc23b1385d51ea9c973a89c22148a93dff96447700bf1c3aebac
        - 0x1579ddb5c1c595b7c08c3a3cef5626143c25757c6b67d0a2677b22fc0c890d8b2b1a17895d047a98c49047069f725
      scale: 1/23
    cofactor: (x^2 - x - 1) + (x - 1)*psi + 2*psi^2
