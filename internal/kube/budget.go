package kube

// Desired returns how many healthy pods the PDB requires, out of the number that it expects.
func (b *Budget) Desired(expected int) int {
	switch spec := &b.Spec; {
	case spec.MinAvailable != nil:
		return spec.MinAvailable.Of(expected, true)
	case spec.MaxUnavailable != nil:
		return max(0, expected-spec.MaxUnavailable.Of(expected, true))
	}
	return 0
}

// SelectorUnknown reports whether the PDB comes from a table, which doesn't show selectors, and its name didn't identify its pods.
func (b *Budget) SelectorUnknown() bool {
	return b.Metadata.Origin == FromTable && b.Spec.Selector == nil
}
