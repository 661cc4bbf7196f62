package placement

// ledger charges one node's possible victims to their budgets.
type ledger struct {
	source   func() []Budget
	budgets  map[string][]*account // by namespace
	covering map[*Shape][]*account
	round    int
}

type account struct {
	*Budget
	round, left int
}

// open starts on a new node, with every budget whole.
func (l *ledger) open() {
	if l.round++; l.round > 1 || l.source == nil {
		return
	}
	l.budgets, l.covering = map[string][]*account{}, map[*Shape][]*account{}
	budgets := l.source()
	for i := range budgets {
		if b := &budgets[i]; !b.Selector.Empty() {
			l.budgets[b.Namespace] = append(l.budgets[b.Namespace], &account{Budget: b})
		}
	}
}

// charge reports whether the pod's going would break a budget. As upstream, it stops at the first that breaks.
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
	for _, each := range accounts {
		if each.round != l.round {
			each.round, each.left = l.round, each.Allowed
		}
		if each.left--; each.left < 0 {
			return true
		}
	}
	return false
}
