package main

import (
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12377fr "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	bls12381fr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	bls24315 "github.com/consensys/gnark-crypto/ecc/bls24-315"
	bls24315fr "github.com/consensys/gnark-crypto/ecc/bls24-315/fr"
	bn254 "github.com/consensys/gnark-crypto/ecc/bn254"
	bn254fr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	bw6761fr "github.com/consensys/gnark-crypto/ecc/bw6-761/fr"
)

func addCurve(name string, ops operations, in samples) {
	switch name {
	case "bls12_377":
		addGroup[bls12377.G1Jac, bls12377fr.Element](ops, "g1", in.g1, in, bls12377.HashToG1, bls12377.EncodeToG1)
		addGroup[bls12377.G2Jac, bls12377fr.Element](ops, "g2", in.g2, in, bls12377.HashToG2, bls12377.EncodeToG2)
		addPairing(ops, in, bls12377.MillerLoop, bls12377.FinalExponentiation)
	case "bls12_381":
		addGroup[bls12381.G1Jac, bls12381fr.Element](ops, "g1", in.g1, in, bls12381.HashToG1, bls12381.EncodeToG1)
		addGroup[bls12381.G2Jac, bls12381fr.Element](ops, "g2", in.g2, in, bls12381.HashToG2, bls12381.EncodeToG2)
		addPairing(ops, in, bls12381.MillerLoop, bls12381.FinalExponentiation)
	case "bls24_315":
		addGroup[bls24315.G1Jac, bls24315fr.Element](ops, "g1", in.g1, in, bls24315.HashToG1, bls24315.EncodeToG1)
		addGroup[bls24315.G2Jac, bls24315fr.Element](ops, "g2", in.g2, in, bls24315.HashToG2, bls24315.EncodeToG2)
		addPairing(ops, in, bls24315.MillerLoop, bls24315.FinalExponentiation)
	case "bn254":
		addGroup[bn254.G1Jac, bn254fr.Element](ops, "g1", in.g1, in, bn254.HashToG1, bn254.EncodeToG1)
		addGroup[bn254.G2Jac, bn254fr.Element](ops, "g2", in.g2, in, bn254.HashToG2, bn254.EncodeToG2)
		addPairing(ops, in, bn254.MillerLoop, bn254.FinalExponentiation)
	case "bw6_761":
		addGroup[bw6761.G1Jac, bw6761fr.Element](ops, "g1", in.g1, in, bw6761.HashToG1, bw6761.EncodeToG1)
		addGroup[bw6761.G2Jac, bw6761fr.Element](ops, "g2", in.g2, in, bw6761.HashToG2, bw6761.EncodeToG2)
		addPairing(ops, in, bw6761.MillerLoop, bw6761.FinalExponentiation)
	}
}
