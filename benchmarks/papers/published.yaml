# Each row has a paper's figures, one for each of `curves`, and names what we measure beside them:
# an `operation` of `pairsmith bench`, the sum of some `steps` of a `protocol`, or the size of an `item` that it sends.
# Each of `ratios` is one curve's time over another's.

mnt:
  source: Page, Smart and Vercauteren, "A comparison of MNT curves and supersingular curves", Tables 2 to 4
  unit: milliseconds
  curves: [ss3_97, mnt6_160, ss3_163, mnt6_192, ss3_193, mnt6_222, ss3_239, mnt6_256, mnt6_307, ss3_353]
  ratios:
    - [ss3_97, mnt6_160]
    - [ss3_163, mnt6_160]
    - [ss3_193, mnt6_192]
    - [ss3_239, mnt6_222]
    - [ss3_239, mnt6_256]
    - [ss3_353, mnt6_307]
  times:
    # Table 2, with the projective columns for G1 and G2.
    - {label: Multiply in G1, operation: g1_mul, published: [4, 2, 15, 5, 22, 7, 38, 9, 16, 94]}
    - {label: Multiply in G2, operation: g2_mul, published: [4, 65, 15, 94, 22, 142, 38, 201, 353, 94]}
    - {label: Pairing, operation: pairing, published: &tate [17, 33, 57, 56, 86, 80, 124, 108, 194, 355]}
    - {label: Pairing in portable C, operation: pairing, backend: portable, published: *tate}
    # Table 3.
    - {label: BLS keys, protocol: bls_signature, steps: [minpk make keys], published: [5, 3, 13, 5, 22, 8, 30, 9, 19, 78]}
    - {label: BLS sign, protocol: bls_signature, steps: [minpk sign], published: [12, 74, 14, 110, 53, 167, 48, 232, 435, 93]}
    - {label: BLS verify, protocol: bls_signature, steps: [minpk verify], published: [43, 95, 106, 129, 200, 189, 258, 267, 461, 730]}
    - {label: BLS⊥ keys, protocol: bls_signature, steps: [minsig make keys], published: [5, 65, 13, 95, 22, 141, 30, 200, 193, 78]}
    - {label: BLS⊥ sign, protocol: bls_signature, steps: [minsig sign], published: [12, 6, 14, 10, 53, 15, 48, 15, 20, 93]}
    - {label: BLS⊥ verify, protocol: bls_signature, steps: [minsig verify], published: [43, 90, 106, 123, 200, 184, 258, 264, 457, 730]}
    - {label: IBE encrypt, protocol: boneh_franklin, steps: [encrypt], published: [26, 50, 101, 92, 140, 117, 190, 182, 306, 583]}
    - {label: IBE decrypt, protocol: boneh_franklin, steps: [decrypt], published: [20, 37, 76, 59, 113, 82, 156, 124, 203, 463]}
  sizes:
    # Table 4, in elements of the base field, plus the bytes of the message.
    - {label: Secret key, protocol: bls_signature, item: secret key, published: &one [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    - {label: BLS key, protocol: bls_signature, item: minpk public key, published: *one}
    - {label: BLS signature, protocol: bls_signature, item: minpk signature, published: &g2 [1, 3, 1, 3, 1, 3, 1, 3, 3, 1]}
    - {label: BLS⊥ key, protocol: bls_signature, item: minsig public key, published: *g2}
    - {label: BLS⊥ signature, protocol: bls_signature, item: minsig signature, published: *one}
    - {label: IBE key, protocol: boneh_franklin, item: private key, published: *g2}
    - {label: IBE ciphertext, protocol: boneh_franklin, item: ciphertext of 32 bytes, message: 32, published: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2]}

subgroup-security:
  source: Barreto, Costello, Misoczki, Naehrig, Pereira and Zanon, "Subgroup security in pairing-based cryptography", Table 2
  unit: 10^6 cycles
  curves: [bn254_w3, bn254_ss, bls12_635_w4, bls12_635_ss, kss18_508_w4, kss18_508_ss, bls24_629_w3, bls24_629_ss]
  ratios:
    - [bn254_ss, bn254_w3]
    - [bls12_635_ss, bls12_635_w4]
    - [kss18_508_ss, kss18_508_w4]
    - [bls24_629_ss, bls24_629_w3]
  times:
    - {label: Pairing, operation: pairing, published: &ate [7.68, 8.20, 51.00, 51.98, 85.10, 94.06, 123.79, 139.37]}
    - {label: Pairing in portable C, operation: pairing, backend: portable, published: *ate}

bw13:
  source: Dai, Zhang and Zhao's paper on BW13-310, Tables 4 and 5
  unit: 10^4 cycles
  curves: [bls12_446, bn446, bw13_310, bls24_315]
  ratios:
    - [bls12_446, bw13_310]
    - [bn446, bw13_310]
    - [bls24_315, bw13_310]
  times:
    - {label: Chen-Kudla set-up, protocol: chen_kudla, steps: [client set-up], published: [409, 452, 448, 1093]}
    - {label: Chen-Kudla client, protocol: chen_kudla, steps: [client offer, client finish], published: [374, 600, 266, 824]}
    - {label: Chen-Kudla server, protocol: chen_kudla, steps: [server], published: [855, 1016, 928, 2160]}
    - {label: BLS sign, protocol: bls_signature, steps: [minsig sign], published: [125, 125, 49, 104]}
    - {label: BLS verify, protocol: bls_signature, steps: [minsig verify], published: [553, 616.8, 610, 1115]}

short-list:
  source: >-
    Aranha, Fotiadis and Guillevic, "A short-list of pairing-friendly curves resistant to the Special TNFS algorithm at
    the 192-bit security level", Table 17
  unit: 10^3 cycles
  curves: [bls12_1150, fm16_765, kss16_766, afg16_766, fm18_768, sg18_638, kss18_638, bls24_509]
  ratios:
    - [bls12_1150, bls24_509]
    - [fm16_765, bls24_509]
    - [kss16_766, bls24_509]
    - [afg16_766, bls24_509]
    - [fm18_768, bls24_509]
    - [sg18_638, bls24_509]
    - [kss18_638, bls24_509]
  times:
    - {operation: g1_mul_vartime, published: [6803, 2158, 3282, 2157, 1928, 1368, 1718, 1066]}
    - {operation: g2_mul_vartime, published: [11470, 9956, 16996, 11227, 7897, 6101, 7000, 4190]}
    - {operation: gt_pow_vartime, published: [21148, 7804, 11910, 7969, 11181, 8991, 10566, 6479]}
    - {operation: g1_mul, published: [9168, 2805, 4288, 2802, 2764, 2130, 2587, 1275]}
    - {operation: g2_mul, published: [17795, 12524, 18840, 11921, 9083, 6957, 8102, 6144]}
    - {operation: gt_pow, published: [25973, 8971, 13156, 8438, 11918, 9862, 11628, 7897]}
    - {operation: g1_hash, published: [6280, 2845, 1759, 2495, 3970, 1490, 1115, 489]}
    - {operation: g2_hash, published: [18662, 27573, 22907, 22052, 27350, 15130, 8894, 5788]}
    - {operation: g1_in_subgroup, published: [4547, 1652, 3060, 1639, 1494, 1018, 1808, 797]}
    - {operation: g2_in_subgroup, published: [4935, 3029, 6547, 2536, 2057, 1634, 1927, 1061]}
    - {operation: gt_in_subgroup, published: [5351, 2579, 5895, 2125, 4225, 9878, 2359, 1294]}
    - {operation: miller_loop, published: [28484, 8188, 11871, 6950, 9749, 7135, 9327, 5429]}
    # The paper prints 19628 for SG18. Its total, and the gain of 29.0% that it quotes, both need 13628.
    - {operation: final_exp, published: [29317, 31694, 28533, 25666, 27176, 13628, 15607, 9670]}
    - {operation: pairing, published: [57802, 39882, 40404, 32617, 36925, 20763, 24971, 15100]}
