package placement

import "maps"

// layout indexes which nodes exist, their labels and their images. A taint or a cordon doesn't invalidate it.
// Its parts are built on demand.
type layout struct {
	nodes      []*Node // by ID; nil if removed
	present    []int32
	byName     map[string]int32
	topologies map[string]*topology
	images     map[string]*imageSpread
	hasImages  bool
}

// topology numbers the values of one node label.
type topology struct {
	key     string
	domains []int32 // This is by node ID, with noDomain if the node lacks the label. Domain 0 is the empty value.
	size    int
}

const noDomain = -1

func sameLayout(a, b *Node) bool {
	return a != nil && b != nil && a.Name == b.Name && maps.Equal(a.Labels, b.Labels) &&
		len(a.Images) == len(b.Images) && (len(a.Images) == 0 || &a.Images[0] == &b.Images[0])
}

func (c *Cluster) currentLayout() *layout {
	if c.layout == nil {
		l := &layout{nodes: make([]*Node, len(c.hosts)), topologies: map[string]*topology{}, images: map[string]*imageSpread{}}
		for id, h := range c.hosts {
			l.nodes[id] = h.Node
			if h.Node != nil {
				l.present = append(l.present, int32(id))
				l.hasImages = l.hasImages || len(h.Images) > 0
			}
		}
		c.layout = l
	}
	return c.layout
}

func (l *layout) find(name string) (int32, bool) {
	if l.byName == nil {
		l.byName = make(map[string]int32, len(l.present))
		for _, id := range l.present {
			l.byName[l.nodes[id].Name] = id
		}
	}
	id, found := l.byName[name]
	return id, found
}

func (l *layout) topology(key string) *topology {
	if t := l.topologies[key]; t != nil {
		return t
	}
	t := &topology{key: key, domains: make([]int32, len(l.nodes))}
	numbers := map[string]int32{"": 0}
	for id, node := range l.nodes {
		t.domains[id] = noDomain
		if node == nil {
			continue
		}
		if value, labeled := node.Labels[key]; labeled {
			number, known := numbers[value]
			if !known {
				number = int32(len(numbers))
				numbers[value] = number
			}
			t.domains[id] = number
		}
	}
	t.size, l.topologies[key] = len(numbers), t
	return t
}

// domainSums holds a number for each domain of one topology.
type domainSums struct {
	*topology
	sums []int64
}

// field combines the domainSums of several topology keys. A node's value is the sum over the domains that it belongs to.
type field []domainSums

func (f field) at(id int32) (sum int64) {
	for i := range f {
		if domain := f[i].domains[id]; domain != noDomain {
			sum += f[i].sums[domain]
		}
	}
	return sum
}

// layer returns the field's domainSums for a topology key, and adds one if needed.
func (a *attempt) layer(f *field, key string) domainSums {
	for _, layer := range *f {
		if layer.key == key {
			return layer
		}
	}
	*f = append(*f, a.newSums(key))
	return (*f)[len(*f)-1]
}

func (a *attempt) newSums(key string) domainSums {
	t := a.layout.topology(key)
	return domainSums{t, a.numbers(t.size)}
}

// addPods adds a weight for each counted pod to its node's domain, and returns how many pods were in a domain.
func (d domainSums) addPods(counts []int32, weight int64) (pods int64) {
	for id, domain := range d.domains {
		if count := int64(counts[id]); count != 0 && domain != noDomain {
			d.sums[domain] += count * weight
			pods += count
		}
	}
	return pods
}
