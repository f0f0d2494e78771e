description: A curve for KZG commitments, with gnark-crypto's tower and generators
family: bls24
seed: 2^31 + 2^30 + 2^28 + 2^27 + 2^24 + 2^16 + 2^15
b: 4
tower: [u^2 + 1, v^2 - (u + 1), w^3 - v, i^2 - w]
twist: M
generators:
  g1:
    x: 0x325c2b065c4fac86d1140c27f7335cacb7d5c0542cae9e790b8a1290570a39ca25ffaef7f1da1f7
    y: 0x32239cb1d737f2283ba0707d11b291df9ac9255df42134f7d5c9a6b3b4038e13b4544bdc6f7e333
  g2:
    x:
      - 0x36a6220950c7870b9d42ff09cefe0520deab97207021685b35ba445849cd469d1be033f82e5f017
      - 0xc91f3b3134fb62c277eddaf617551090b4ce7550b63a7dbdec4aa7aa4398ac69460650efc67408b
      - 0x1015c5600f61264941003d36e6c44373cfe660b3e58d022cd09022e888c30019f769bf66aa4d5b1d
      - 0x5bad535da2a42c5d074af7c66e0a7f455343c891add40be6fbbe7e3aa9ab0d43f72997d40039ea6
    y:
      - 0xaf7e47b2c41683b76e545a9124e54500468cb736cf2511bfa4b2a701638da87cf4db32a05c28b24
      - 0x19ca14178b54b1f00dfa9f1c2ee3edab9aae97ec0d054b4442ac47f56c08f58e6461943b996d329
      - 0x3cc71f2768ccabdb4e59ed5843672aad9ed9cc9013fe03dc4385324fb2b89d19f8441ec780193f
      - 0x101a83d160e4cab745f944fe44506b4ca63098605b00d937eebf4785587075d552e11033ff12e8f8
hash:
  expand: sha256
  security: 128
  g1:
    map: sswu
    z: 8
    isogeny:
      degree: 5
      a: 0x8e4edadd82ff003e6762cff9b559b8cd0f3f6c9311276a6d560dcce30e697a982e1866e3e7c28d5
      b: 0x2064f87ea0196ecbb9b075804c613d4776224e78064823a8568e30f5ad5af3bb70ee17723af3a0d
      scale: -1/5
    cofactor: 1 - x
