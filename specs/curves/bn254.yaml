description: Ethereum's alt_bn128, with gnark-crypto's tower and generators
family: bn
seed: 4965661367192848881
b: 3
tower: [u^2 + 1, v^3 - (u + 9), w^2 - v]
twist: D
generators:
  g1:
    x: 1
    y: 2
  g2:
    x:
      - 0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed
      - 0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2
    y:
      - 0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa
      - 0x90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b
hash:
  expand: sha256
  security: 128
  g1: {map: svdw, z: 1}
  g2: {map: svdw, z: 1, cofactor: x + 3x*psi + x*psi^2 + psi^3}
