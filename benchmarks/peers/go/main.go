// `peers CURVE` times gnark-crypto through the protocol that benchmarks/peer.py describes.
package main

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"maps"
	"math/big"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const sampleCount = 8

type samples struct {
	r       *big.Int
	scalars []*big.Int
	g1, g2  [][]byte
}

// An operation's call works on one sample, and its result encodes what the last call gave.
type operation struct {
	call   func(i int)
	result func() []byte
}

type operations map[string]operation

type element interface {
	Marshal() []byte
	Unmarshal([]byte)
}

// coefficients lists the base-field elements inside a struct, which are in the order that pairsmith uses.
func coefficients(value reflect.Value) (found []element) {
	if value.Kind() == reflect.Array {
		return []element{value.Addr().Interface().(element)}
	}
	for i := range value.NumField() {
		found = append(found, coefficients(value.Field(i))...)
	}
	return found
}

func read[T any](encoded [][]byte) []T {
	values := make([]T, len(encoded))
	for i, bytes := range encoded {
		parts := coefficients(reflect.ValueOf(&values[i]).Elem())
		size := len(bytes) / len(parts)
		for j, part := range parts {
			part.Unmarshal(bytes[j*size : (j+1)*size])
		}
	}
	return values
}

func write[T any](value T) (bytes []byte) {
	for _, part := range coefficients(reflect.ValueOf(&value).Elem()) {
		bytes = append(bytes, part.Marshal()...)
	}
	return bytes
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Goroutines move between threads, so this is the time of the whole process, which runs on one at a time.
func nanoseconds() int64 {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now); err != nil {
		panic(err)
	}
	return now.Nano()
}

func main() {
	runtime.GOMAXPROCS(1)
	lines := bufio.NewScanner(os.Stdin)
	lines.Scan()
	r, _ := new(big.Int).SetString(strings.Fields(lines.Text())[1], 16)
	in := samples{r: r}
	for range sampleCount {
		lines.Scan()
		words := strings.Fields(lines.Text())
		in.scalars = append(in.scalars, new(big.Int).SetBytes(must(hex.DecodeString(words[0]))))
		in.g1 = append(in.g1, must(hex.DecodeString(words[1])))
		in.g2 = append(in.g2, must(hex.DecodeString(words[2])))
	}
	ops := operations{}
	addCurve(os.Args[1], ops, in)
	fmt.Println(strings.Join(slices.Sorted(maps.Keys(ops)), " "))
	for lines.Scan() {
		words := strings.Fields(lines.Text())
		op, count := ops[words[0]], must(strconv.Atoi(words[1]))
		start := nanoseconds()
		for turn := range count {
			op.call(turn % sampleCount)
		}
		elapsed := nanoseconds() - start
		fmt.Println(elapsed, hex.EncodeToString(op.result()))
	}
}
