package placement

import (
	"math"
	"math/bits"
)

// plus adds two non-negative amounts, and saturates at the largest int64.
func plus(a, b int64) int64 {
	if a > math.MaxInt64-b {
		return math.MaxInt64
	}
	return a + b
}

// total is a 128-bit sum, so that a huge amount can be added and subtracted again without overflow.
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

// percent returns part × 100 ÷ whole, rounded down. The part must be between 0 and the whole.
func percent(part, whole int64) int64 {
	if whole <= math.MaxInt64/100 {
		return part * 100 / whole
	}
	high, low := bits.Mul64(uint64(part), 100)
	quotient, _ := bits.Div64(high, low, uint64(whole))
	return int64(quotient)
}

// hashText computes an FNV-1a hash that starts from the seed, and scrambles it.
func hashText(seed uint64, text string) uint64 {
	for i := range len(text) {
		seed = (seed ^ uint64(text[i])) * 0x100000001b3
	}
	return scramble(seed)
}

// scramble mixes the bits so that every input bit affects every output bit.
func scramble(x uint64) uint64 {
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	return x ^ x>>32
}
