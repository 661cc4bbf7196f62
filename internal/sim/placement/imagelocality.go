package placement

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
)

var imageLocalityPlugin = plugin{
	name: "ImageLocality", points: score, weight: 1,
	score: &scoreRule{rate: scoreImages, merit: "it already has more of the pod's container images", neverSkipped: true},
}

// A node scores 0 if its matching images total less than smallImage. The score stops rising at largeImage for each of the pod's images.
const (
	smallImage = 23 << 20
	largeImage = 1000 << 20
)

// imageSpread says which nodes have an image.
type imageSpread struct {
	nodes []int32
	worth int64 // This is the size times the share of nodes that have the image, so that a rare image doesn't attract every pod.
}

func (l *layout) image(name string) *imageSpread {
	spread := l.images[name]
	if spread != nil {
		return spread
	}
	spread = &imageSpread{}
	l.images[name] = spread
	if strings.LastIndexByte(name, ':') <= strings.LastIndexByte(name, '/') {
		name += ":latest"
	}
	var size int64
	for _, id := range l.present {
		for _, image := range l.nodes[id].Images {
			if slices.Contains(image.Names, name) {
				spread.nodes = append(spread.nodes, id)
				if len(spread.nodes) == 1 {
					size = image.SizeBytes
				}
				break
			}
		}
	}
	share := float64(len(spread.nodes)) / float64(len(l.present))
	spread.worth = int64(float64(max(0, min(size, 1<<62))) * share)
	return spread
}

func scoreImages(a *attempt, raw, normalized []int64) bool {
	if !a.layout.hasImages {
		return false
	}
	sums, ceiling := a.numbers(len(a.hosts)), int64(0)
	add := func(name string) {
		image := a.layout.image(name)
		for _, id := range image.nodes {
			sums[id] = plus(sums[id], image.worth)
		}
		ceiling += largeImage
	}
	spec := a.shape.Spec
	for _, containers := range [...][]kube.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			add(containers[i].Image)
		}
	}
	for _, volume := range spec.Volumes {
		if volume.Image != nil {
			add(volume.Image.Reference)
		}
	}
	for i, id := range a.feasible {
		raw[i] = 0
		if sums[id] > smallImage {
			raw[i] = percent(min(sums[id], ceiling)-smallImage, ceiling-smallImage)
		}
	}
	copy(normalized, raw)
	return true
}
