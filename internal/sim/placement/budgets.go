package placement

// ledger counts one node's potential preemption victims against their PDBs.
type ledger struct {
	source   func() []Budget
	listed   []Budget
	budgets  map[string][]*account // by namespace
	covering map[*Shape][]*account
	round    int
	charged  bool // A PDB has covered some pod in this round.
}

type account struct {
	*Budget
	round, left int
}

// open starts on a new node and resets every PDB. It reports whether it had to fetch the PDBs.
func (l *ledger) open() bool {
	l.round, l.charged = l.round+1, false
	if l.round > 1 {
		return false
	}
	if l.source != nil {
		l.listed = l.source()
	}
	l.budgets, l.covering = map[string][]*account{}, map[*Shape][]*account{}
	for i := range l.listed {
		if b := &l.listed[i]; !b.Selector.Empty() {
			l.budgets[b.Namespace] = append(l.budgets[b.Namespace], &account{Budget: b})
		}
	}
	return true
}

// charge reports whether evicting the pod would violate a PDB. Like upstream, it stops at the first PDB that is violated.
func (l *ledger) charge(s *Shape) bool {
	if len(l.budgets) == 0 || len(s.Labels) == 0 {
		return false
	}
	accounts, known := l.covering[s]
	if !known {
		for _, each := range l.budgets[s.Namespace] {
			if each.Selector.Matches(s.Labels) {
				accounts = append(accounts, each)
			}
		}
		l.covering[s] = accounts
	}
	l.charged = l.charged || len(accounts) > 0
	for _, each := range accounts {
		if each.round != l.round {
			each.round, each.left = l.round, each.Allowed
		}
		each.left--
		if each.left < 0 {
			return true
		}
	}
	return false
}
