package server

import (
	"io/fs"
	"strconv"
	"strings"
)

// encoding is a content coding, and the suffix of the files that the build compressed with it.
type encoding struct{ name, suffix string }

// encodings is ordered from the best compression to the worst.
var encodings = []encoding{{"br", ".br"}, {"gzip", ".gz"}}

// negotiate picks the smallest stored form that the client accepts. The zero encoding is the plain file.
func negotiate(site fs.FS, name, accepted string) encoding {
	for _, candidate := range encodings {
		if accepts(accepted, candidate.name) && isFile(site, name+candidate.suffix) {
			return candidate
		}
	}
	return encoding{}
}

func accepts(header, coding string) bool {
	anyCoding := false
	for entry := range strings.SplitSeq(strings.ToLower(header), ",") {
		name, weight, weighted := strings.Cut(strings.ReplaceAll(entry, " ", ""), ";q=")
		quality, _ := strconv.ParseFloat(weight, 64)
		wanted := !weighted || quality > 0
		switch name {
		case coding:
			return wanted
		case "*":
			anyCoding = wanted
		}
	}
	return anyCoding
}
