package kube

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// Indexes is an immutable set of a Job's completion indexes, stored as ordered ranges.
type Indexes []IndexRange

// IndexRange is an inclusive range of indexes.
type IndexRange struct{ First, Last int }

// ParseIndexes parses a list such as 0,2-4.
func ParseIndexes(text string) (set Indexes, err error) {
	if text == "" {
		return nil, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseUint(from, 10, 31)
		last, lastErr := strconv.ParseUint(to, 10, 31)
		switch {
		case firstErr != nil || lastErr != nil:
			return nil, fmt.Errorf("%q is neither an index nor a range such as 2-4", part)
		case isRange && first >= last || set != nil && set[len(set)-1].Last >= int(first):
			return nil, fmt.Errorf("non-increasing order at %q", part)
		}
		set = append(set, IndexRange{int(first), int(last)})
	}
	return set, nil
}

func (s Indexes) find(index int) (at int, found bool) {
	at = sort.Search(len(s), func(i int) bool { return s[i].Last >= index })
	return at, at < len(s) && s[at].First <= index
}

// Next returns the lowest index that is not in the set, starting from the given one.
func (s Indexes) Next(index int) int {
	for at, found := s.find(index); found; at, found = s.find(index) {
		index = s[at].Last + 1
	}
	return index
}

// With returns the set with one more index.
func (s Indexes) With(index int) Indexes {
	at, found := s.find(index)
	if found {
		return s
	}
	joined, from, to := IndexRange{index, index}, at, at
	if at > 0 && s[at-1].Last == index-1 {
		joined.First, from = s[at-1].First, at-1
	}
	if at < len(s) && s[at].First == index+1 {
		joined.Last, to = s[at].Last, at+1
	}
	return slices.Concat(s[:from], Indexes{joined}, s[to:])
}

// Below counts the indexes under a limit.
func (s Indexes) Below(limit int) (count int) {
	for _, r := range s {
		count += max(0, min(r.Last+1, limit)-r.First)
	}
	return count
}

// Shared counts the indexes that are in both sets.
func (s Indexes) Shared(other Indexes) (count int) {
	for _, r := range other {
		count += s.Below(r.Last+1) - s.Below(r.First)
	}
	return count
}
