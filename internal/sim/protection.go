package sim

// Protected returns how many healthy pods the budgets that cover this one now insist on. It is 0 if none covers it.
func (r *Run) Protected(p *Pod) (desired int) {
	for _, b := range r.Budgets {
		if !b.deleted && b.covers(p) {
			desired = max(desired, r.standingOf(b, false).desired)
		}
	}
	return desired
}
