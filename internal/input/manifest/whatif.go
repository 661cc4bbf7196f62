package manifest

// WhatIf is the name of a Scenario that is meant to replace an earlier one.
const WhatIf = "what-if"

// IsWhatIf reports whether the item is a Scenario named WhatIf. The item may be nil.
func (it *Item) IsWhatIf() bool {
	return it != nil && it.ID == "Scenario" && it.Object.Head().Metadata.Name == WhatIf
}
