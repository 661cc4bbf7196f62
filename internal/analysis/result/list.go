package result

import (
	"iter"
	"slices"
)

// List is a read-only slice.
type List[T any] struct{ items []T }

// Len is the number of items.
func (l List[T]) Len() int { return len(l.items) }

// At returns the item at an index.
func (l List[T]) At(index int) T { return l.items[index] }

// From returns the items from the given index on.
func (l List[T]) From(index int) List[T] { return List[T]{l.items[index:]} }

// Take returns the first count items, or all of them if there are fewer.
func (l List[T]) Take(count int) List[T] { return List[T]{l.items[:min(count, len(l.items))]} }

// All yields each index with its item.
func (l List[T]) All() iter.Seq2[int, T] { return slices.All(l.items) }

// Values yields the items.
func (l List[T]) Values() iter.Seq[T] { return slices.Values(l.items) }

// IndexFunc is the index of the first item that passes a test, or None.
func (l List[T]) IndexFunc(test func(T) bool) int { return slices.IndexFunc(l.items, test) }

// ContainsFunc reports whether some item passes a test.
func (l List[T]) ContainsFunc(test func(T) bool) bool { return slices.ContainsFunc(l.items, test) }

// Find returns the first item that passes a test, or the zero value.
func (l List[T]) Find(test func(T) bool) (found T) {
	if at := l.IndexFunc(test); at >= 0 {
		return l.items[at]
	}
	return found
}

// Filter copies the items that pass a test.
func (l List[T]) Filter(test func(T) bool) (kept []T) {
	for _, item := range l.items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Clone copies all the items.
func (l List[T]) Clone() []T { return slices.Clone(l.items) }

// handles wraps each of the cluster's objects in a read-only handle.
func handles[Handle ~struct{ of *Object }, Object any](objects []*Object) []Handle {
	all := make([]Handle, len(objects))
	for i, object := range objects {
		all[i] = Handle{object}
	}
	return all
}

// copyOf copies an entry, so that a caller can't change the history through the pointer. It returns nil for nil.
func copyOf[T any](entry *T) *T {
	if entry == nil {
		return nil
	}
	return new(*entry)
}
