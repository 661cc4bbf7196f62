package schedule

import (
	"math/bits"
	"strconv"
	"strings"
)

// set is a bit set of small numbers.
type set uint64

func between(low, high int) set { return 1<<(high+1) - 1<<low }

func (s set) has(n int) bool { return s>>n&1 != 0 }
func (s set) size() int      { return bits.OnesCount64(uint64(s)) }
func (s set) first() int     { return bits.TrailingZeros64(uint64(s)) }
func (s set) last() int      { return bits.Len64(uint64(s)) - 1 }

// from drops the members below n.
func (s set) from(n int) set { return s >> n << n }

func (s set) values() []int {
	values := make([]int, 0, s.size())
	for ; s != 0; s &= s - 1 {
		values = append(values, s.first())
	}
	return values
}

func setOf(values []int) set {
	var s set
	for _, value := range values {
		s |= 1 << value
	}
	return s
}

// stride returns the distance between evenly spaced values, or 0 if they aren't evenly spaced.
func stride(values []int) int {
	if len(values) < 2 {
		return 0
	}
	for i := 2; i < len(values); i++ {
		if values[i]-values[i-1] != values[1]-values[0] {
			return 0
		}
	}
	return values[1] - values[0]
}

// stretches groups consecutive values, giving the first and last of each group.
func stretches(values []int) [][2]int {
	var groups [][2]int
	for i, value := range values {
		if i > 0 && value == values[i-1]+1 {
			groups[len(groups)-1][1] = value
		} else {
			groups = append(groups, [2]int{value, value})
		}
	}
	return groups
}

// listed formats the values, and writes three or more consecutive values as a range.
func listed(values []int, name func(int) string, to string) []string {
	var items []string
	for _, group := range stretches(values) {
		switch group[1] - group[0] {
		case 0:
			items = append(items, name(group[0]))
		case 1:
			items = append(items, name(group[0]), name(group[1]))
		default:
			items = append(items, name(group[0])+to+name(group[1]))
		}
	}
	return items
}

// number parses up to nine decimal digits, with no sign or other characters.
func number(text string) (int, bool) {
	if text == "" || len(text) > 9 || strings.Trim(text, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.Atoi(text)
	return n, err == nil
}
