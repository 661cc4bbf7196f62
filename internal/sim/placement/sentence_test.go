package placement_test

import (
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

func init() { placement.Sentence = say.Placement }
