package placement

import (
	"slices"
	"sort"
)

// peers tracks which nodes have the pods of each class, and which have pods with each affinity term.
type peers struct {
	*catalog
	classHomes, termHomes directory

	tallies map[string]*tally
	recent  [256]move // This ring buffer of the latest moves is used to bring tallies up to date.
	moves   int
}

// presence counts pods on one node. The live count leaves out terminating pods.
type presence struct{ node, all, live int32 }

// move is a change in the number of pods of one shape.
type move struct {
	shape *Shape
	presence
}

// directory maps each catalog ID to a sorted list of the nodes that have such pods. Forks share a list until it changes.
type directory []*homes

type homes struct {
	owner *lease
	nodes []presence
}

func (d directory) of(id int32) []presence {
	if int(id) < len(d) && d[id] != nil {
		return d[id].nodes
	}
	return nil
}

func (d *directory) add(id int32, change presence, owner *lease) {
	for len(*d) <= int(id) {
		*d = append(*d, nil)
	}
	h := (*d)[id]
	if h == nil || h.owner != owner {
		h = &homes{owner, slices.Clone(d.of(id))}
		(*d)[id] = h
	}
	at := sort.Search(len(h.nodes), func(i int) bool { return h.nodes[i].node >= change.node })
	if at == len(h.nodes) || h.nodes[at].node != change.node {
		h.nodes = append(h.nodes, presence{})
		copy(h.nodes[at+1:], h.nodes[at:])
		h.nodes[at] = presence{node: change.node}
	}
	h.nodes[at].all += change.all
	h.nodes[at].live += change.live
	if h.nodes[at].all == 0 {
		h.nodes = append(h.nodes[:at], h.nodes[at+1:]...)
	}
}

func (c *Cluster) currentPeers() *peers {
	if c.peers == nil {
		c.peers = &peers{catalog: newCatalog()}
		for id, h := range c.hosts {
			for _, r := range h.residents {
				c.peers.record(move{r.Shape, presence{int32(id), 1, one(!r.terminating)}}, c.lease)
			}
		}
	}
	return c.peers
}

func (p *peers) fork() *peers {
	return &peers{catalog: p.catalog, classHomes: slices.Clone(p.classHomes), termHomes: slices.Clone(p.termHomes)}
}

func (p *peers) record(m move, owner *lease) {
	p.classHomes.add(p.class(m.shape), m.presence, owner)
	for i := range m.shape.terms {
		p.termHomes.add(p.term(&m.shape.terms[i]), m.presence, owner)
	}
	p.recent[p.moves%len(p.recent)] = m
	p.moves++
}

// tally counts, by node ID, the pods that match every filter in a set.
type tally struct {
	all, live []int32
	moves     int // the number of moves that the counts include
}

func (t *tally) add(p presence) {
	t.all[p.node] += p.all
	t.live[p.node] += p.live
}

const maxTallies = 128

// tally returns the current counts of the pods that match all of the filters.
func (c *Cluster) tally(filters ...*podFilter) *tally {
	p, key := c.currentPeers(), filters[0].key
	for _, f := range filters[1:] {
		key += "\n" + f.key
	}
	t := p.tallies[key]
	if t == nil || len(t.all) != len(c.hosts) || p.moves-t.moves > len(p.recent) {
		if p.tallies == nil || len(p.tallies) >= maxTallies {
			p.tallies = map[string]*tally{}
		}
		t = &tally{make([]int32, len(c.hosts)), make([]int32, len(c.hosts)), p.moves}
		p.tallies[key] = t
		p.classesNear(filters[0], func(id int32) {
			if nodes := p.classHomes.of(id); len(nodes) > 0 && matchesAll(filters, p.classes[id], c.setting) {
				for _, pods := range nodes {
					t.add(pods)
				}
			}
		})
	}
	for ; t.moves < p.moves; t.moves++ {
		if m := &p.recent[t.moves%len(p.recent)]; matchesAll(filters, m.shape, c.setting) {
			t.add(m.presence)
		}
	}
	return t
}

func matchesAll(filters []*podFilter, s *Shape, in *setting) bool {
	for _, f := range filters {
		if !f.matches(s, in) {
			return false
		}
	}
	return true
}
