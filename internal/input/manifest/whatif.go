package manifest

// WhatIf is the name of a Scenario that is meant to stand in for an earlier one.
const WhatIf = "what-if"

// IsWhatIf reports whether it is such a Scenario. The item may be nil.
func (it *Item) IsWhatIf() bool {
	return it != nil && it.ID == "Scenario" && it.Object.Head().Metadata.Name == WhatIf
}
