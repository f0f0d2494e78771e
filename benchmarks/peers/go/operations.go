package main

import (
	"bytes"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
)

const msmPoints = 1024

var tag = []byte("PAIRSMITH-BENCH")

type scalar[S any] interface {
	*S
	SetBigInt(*big.Int) *S
}

type affine[A, J any] interface {
	*A
	FromJacobian(*J) *A
}

type jacobian[J, A, S any] interface {
	*J
	FromAffine(*A) *J
	AddAssign(*J) *J
	Double(*J) *J
	ScalarMultiplication(*J, *big.Int) *J
	IsInSubGroup() bool
	MultiExp([]A, []S, ecc.MultiExpConfig) (*J, error)
}

type target[T any] interface {
	*T
	Mul(*T, *T) *T
	ExpGLV(T, *big.Int) *T
	IsInSubGroup() bool
}

func verdict(test func(i int) bool) operation {
	result := make([]byte, 8)
	call := func(i int) {
		if result[7] = 0; test(i) {
			result[7] = 1
		}
	}
	return operation{call, func() []byte { return result }}
}

// gnark-crypto promises constant time nowhere, so its multiplications stand beside the _vartime ones only.
func addGroup[J, S, A any, PJ jacobian[J, A, S], PS scalar[S], PA affine[A, J]](
	ops operations, name string, encoded [][]byte, in samples, hash, encode func(msg, dst []byte) (A, error),
) {
	points := make([]J, sampleCount)
	for i, point := range read[A](encoded) {
		PJ(&points[i]).FromAffine(&point)
	}
	var out J
	var hashed A
	add := func(function string, call func(i int)) {
		ops[name+"_"+function] = operation{call, func() []byte { return write(*PA(new(A)).FromJacobian(&out)) }}
	}
	add("add", func(i int) { out = points[i]; PJ(&out).AddAssign(&points[(i+1)%sampleCount]) })
	add("double", func(i int) { PJ(&out).Double(&points[i]) })
	add("mul_vartime", func(i int) { PJ(&out).ScalarMultiplication(&points[i], in.scalars[i]) })
	ops[name+"_in_subgroup"] = verdict(func(i int) bool { return PJ(&points[i]).IsInSubGroup() })
	for function, method := range map[string]func(msg, dst []byte) (A, error){"hash": hash, "hash_nonuniform": encode} {
		call := func(i int) { hashed = must(method(bytes.Repeat([]byte{byte(i)}, 32), tag)) }
		ops[name+"_"+function] = operation{call, func() []byte { return write(hashed) }}
	}

	many, weights := make([]A, msmPoints), make([]S, msmPoints)
	sum, power := points[0], new(big.Int).Set(in.scalars[0])
	for j := range msmPoints {
		PA(&many[j]).FromJacobian(&sum)
		PS(&weights[j]).SetBigInt(power)
		PJ(&sum).AddAssign(&points[1])
		power.Mod(power.Mul(power, in.scalars[0]), in.r)
	}
	add("msm_1024_vartime", func(int) { must(PJ(&out).MultiExp(many, weights, ecc.MultiExpConfig{NbTasks: 1})) })
}

func addPairing[T, P, Q any, PT target[T]](
	ops operations, in samples, millerLoop func([]P, []Q) (T, error), finalExp func(*T, ...*T) T,
) {
	p, q := read[P](in.g1), read[Q](in.g2)
	loops, gt := make([]T, sampleCount), make([]T, sampleCount)
	for i := range sampleCount {
		loops[i] = must(millerLoop(p[i:i+1], q[i:i+1]))
		gt[i] = finalExp(&loops[i])
	}
	var out T
	add := func(name string, call func(i int)) { ops[name] = operation{call, func() []byte { return write(out) }} }
	loop := func(i int) { out = must(millerLoop(p[i:i+1], q[i:i+1])) }
	ops["miller_loop"] = operation{loop, func() []byte { return write(finalExp(&out)) }}
	add("pairing", func(i int) { loop(i); out = finalExp(&out) })
	add("final_exp", func(i int) { out = finalExp(&loops[i]) })
	add("pairing_product_8", func(int) { out = must(millerLoop(p, q)); out = finalExp(&out) })
	add("gt_mul", func(i int) { PT(&out).Mul(&gt[i], &gt[(i+1)%sampleCount]) })
	add("gt_pow_vartime", func(i int) { PT(&out).ExpGLV(gt[i], in.scalars[i]) })
	ops["gt_in_subgroup"] = verdict(func(i int) bool { return PT(&gt[i]).IsInSubGroup() })
}
