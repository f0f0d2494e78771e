description: The curve of Zcash and Ethereum, as in the CFRG draft and RFC 9380
family: bls12
seed: -(2^63 + 2^62 + 2^60 + 2^57 + 2^48 + 2^16)
b: 4
tower: [u^2 + 1, v^3 - (u + 1), w^2 - v]
twist: M
generators:
  g1:
    x: 0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb
    y: 0x8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1
  g2:
    x:
      - 0x24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8
      - 0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e
    y:
      - 0xce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801
      - 0x606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be
hash:
  expand: sha256
  security: 128
  g1:
    map: sswu
    z: 11
    isogeny:
      degree: 11
      a: 0x144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d
      b: 0x12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0
      scale: 1/11
    cofactor: 1 - x
  g2:
    map: sswu
    z: [-2, -1]
    isogeny:
      degree: 3
      a: [0, 240]
      b: [1012, 1012]
      scale: -1/3
    cofactor: (x^2 - x - 1) + (x - 1)*psi + 2*psi^2
