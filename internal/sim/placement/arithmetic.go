package placement

import (
	"math"
	"math/bits"
)

// plus adds amounts that are not negative, and stops at the largest int64.
func plus(a, b int64) int64 {
	if a > math.MaxInt64-b {
		return math.MaxInt64
	}
	return a + b
}

// total is a sum of 128 bits, so that an absurd amount can be added and taken away again.
type total struct{ high, low uint64 }

func (t *total) add(value int64) {
	low, carry := bits.Add64(t.low, uint64(value), 0)
	t.high, t.low = t.high+uint64(value>>63)+carry, low
}

func (t total) value() int64 {
	if t.high != 0 || t.low > math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(t.low)
}

// percent is part × 100 ÷ whole, rounded down, for a part from 0 to the whole.
func percent(part, whole int64) int64 {
	if whole <= math.MaxInt64/100 {
		return part * 100 / whole
	}
	high, low := bits.Mul64(uint64(part), 100)
	quotient, _ := bits.Div64(high, low, uint64(whole))
	return int64(quotient)
}

// hashText is FNV-1a, carried on from a seed.
func hashText(seed uint64, text string) uint64 {
	for i := range len(text) {
		seed = (seed ^ uint64(text[i])) * 0x100000001b3
	}
	return scramble(seed)
}

// scramble lets every bit of the input reach every bit of the output.
func scramble(x uint64) uint64 {
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	return x ^ x>>32
}
