package platform_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// The sizes are those that the clouds advertise.
func TestSizeFollowsFromTheName(t *testing.T) {
	for name, want := range map[string]string{
		"m6i.xlarge": "4 16", "c7g.medium": "1 2 arm", "r8gd.metal-24xl": "96 768 arm", "m7i-flex.2xlarge": "8 32", "c5n.large": "2 5.25", "c4.large": "2 3.75",
		"r4.large": "2 15.25", "i4i.large": "2 16", "t3.nano": "2 0.5", "t3a.medium": "2 4", "t4g.large": "2 8 arm", "t3.2xlarge": "8 32", "t2.small": "1 2",
		"t2.medium": "2 4", "g4dn.xlarge": "4 16 1", "g5.12xlarge": "48 192 4", "g6e.48xlarge": "192 1536 8",

		"e2-medium": "2 4", "e2-standard-4": "4 16", "n2-highcpu-8": "8 8", "c3-highcpu-4": "4 8", "n1-standard-1": "1 3.75", "n2-highmem-128": "128 864",
		"t2a-standard-4": "4 16 arm", "c4-highmem-8": "8 62", "n2-custom-6-24576": "6 24", "custom-2-4096": "2 4", "g2-standard-24": "24 96 2",

		"Standard_D4ds_v5": "4 16", "standard_d4ps_v5": "4 16 arm", "Standard_D8als_v6": "8 16", "Standard_D64ps_v5": "64 208 arm", "Standard_DS2_v2": "2 7",
		"Standard_D3_v2": "4 14", "Standard_DS12_v2": "4 28", "Standard_E8s_v5": "8 64", "Standard_E8-4s_v5": "4 64", "Standard_F8s_v2": "8 16",
		"Standard_F4as_v6": "4 16", "Standard_B2s": "2 4", "Standard_B1ms": "1 2", "Standard_B4ms": "4 16", "Standard_B2ts_v2": "2 1", "Standard_L8s_v3": "8 64",
	} {
		m := platform.Size(name)
		got := fmt.Sprint(m.Cores(), " ", float64(m.Memory)/(1<<30))
		if m.ARM {
			got += " arm"
		}
		if m.GPUs > 0 {
			got += fmt.Sprint(" ", m.GPUs)
		}
		assert.Equal(t, want, got, name)
	}
	for _, name := range []string{"", "m5.metal", "m3.large", "m9i.large", "m6i.huge", "m6i.7xlarge", "m6i.micro", "p4d.24xlarge", "x2idn.16xlarge", "t9.micro", "M6I.LARGE",
		"a2-highgpu-1g", "c2-highmem-4", "n2-standard-3", "e2-standard-0", "Standard_NC6s_v3", "Standard_E64s_v5", "Standard_D6_v2", "Standard_D5s_v5", "Standard_M8ms"} {
		assert.False(t, platform.Size(name).Known(), name)
	}
	for _, name := range platform.CommonTypes {
		assert.True(t, platform.Size(name).Known(), name)
	}
}

// Memory is in Mi. It is the advertised size, less the cloud's overhead, the platform's reservation and 100Mi for evictions.
func TestEachPlatformReservesItsShare(t *testing.T) {
	for _, c := range []struct {
		platform          *platform.Platform
		name              string
		cpu, memory, pods int64
	}{
		{platform.EKS, "m5.large", 1930, 8192 - 615 - (255 + 11*29) - 100, 29},
		{platform.EKS, "m6i.xlarge", 3920, 16384 - 1229 - (255 + 11*58) - 100, 58},
		{platform.EKS, "m6i.4xlarge", 15890, 65536 - 4916 - (255 + 11*110) - 100, 110},
		{platform.EKS, "m6i.8xlarge", 31850, 131072 - 9831 - (255 + 11*234) - 100, 234},
		{platform.EKS, "m6i.16xlarge", 63770, 262144 - 19661 - (255 + 11*250) - 100, 250},
		{platform.EKS, "m6g.medium", 940, 4096 - 308 - (255 + 11*8) - 100, 8},
		{platform.EKS, "t3.micro", 1930, 1024 - 77 - (255 + 11*4) - 100, 4},
		{platform.EKS, "t3a.small", 1930, 2048 - 154 - (255 + 11*8) - 100, 8},
		{platform.EKS, "t3.medium", 1930, 4096 - 308 - (255 + 11*17) - 100, 17},
		{platform.EKS, "t3.large", 1930, 8192 - 615 - (255 + 11*35) - 100, 35},
		{platform.Karpenter, "m6i.4xlarge", 15890, 65536 - 4916 - (255 + 11*234) - 100, 234},
		{platform.Karpenter, "m6i.16xlarge", 63770, 262144 - 19661 - (255 + 11*737) - 100, 737},
		{platform.AutoMode, "m6i.16xlarge", 63770, 262144 - 19661 - (255 + 11*110) - 100, 110},
		{platform.GKE, "e2-medium", 940, 4096 - 150 - 1024 - 100, 110},
		{platform.GKE, "n2-standard-8", 7910, 32768 - 637 - (1024 + 819 + 819 + 983) - 100, 110},
		{platform.GKE, "n2-highmem-32", 31850, 262144 - 4536 - (1024 + 819 + 819 + 6881 + 2621) - 100, 110},
		{platform.AKS, "Standard_D2s_v5", 1900, 8192 - 219 - 2048 - 100, 250},
		{platform.AKS, "Standard_D8s_v5", 7820, 32768 - 637 - (50 + 20*250) - 100, 250},
		{platform.OpenShift, "m5.xlarge", 3500, 16384 - 1229 - 1024 - 100, 250},
		{platform.OpenShift, "m5.16xlarge", 64000 - (60 + 12*63), 262144 - 19661 - 11*1024 - 100, 250},
		{platform.None, "m5.large", 2000, 8192 - 615 - 100, 110},
	} {
		capacity, allocatable := c.platform.Resources(platform.Size(c.name), 0)
		assert.Equal(t, platform.Size(c.name).CPU, capacity[kube.CPU].Milli, c.name)
		assert.Equal(t, c.cpu, allocatable[kube.CPU].Milli, c.name)
		assert.InDelta(t, c.memory, allocatable[kube.Memory].Value>>20, 2, c.name)
		assert.Equal(t, c.pods, allocatable[kube.PodCount].Value, c.name)
	}
}

func TestRecognition(t *testing.T) {
	node := func(name, version string, labels kube.Labels, annotations kube.Annotations) *kube.Node {
		n := &kube.Node{Header: kube.Header{Metadata: kube.Meta{Name: name, Labels: labels, Annotations: annotations}}}
		n.Status.NodeInfo.KubeletVersion = version
		return n
	}
	machine := node("n", "", nil, kube.Annotations{kube.AnnotationMachine: "openshift-machine-api/c-worker-1a-x7k2p"})
	karpenter := node("n", "v1.33.1-eks-abc", kube.Labels{platform.KarpenterPool: "p"}, nil)
	for want, n := range map[*platform.Platform]*kube.Node{
		platform.EKS: node("n", "v1.33.1-eks-abc", nil, nil), platform.GKE: node("n", "v1.33.1-gke.100", nil, nil), platform.Karpenter: karpenter,
		platform.Fargate: node("fargate-ip-10-0-0-1", "v1.33.1-eks-abc", nil, nil), platform.AKS: node("n", "", kube.Labels{"kubernetes.azure.com/mode": "system"}, nil),
		platform.OpenShift: machine, platform.K3s: node("n", "v1.33.1+rke2r1", nil, nil), platform.None: node("n", "v1.33.1", nil, nil),
	} {
		assert.Equal(t, want.Title, platform.Recognize(n, nil).Title)
	}
	assert.Equal(t, "c-worker-1a", platform.PoolOf(machine))
	assert.Same(t, platform.Karpenter, platform.Recognize(karpenter, platform.EKS))
	assert.Same(t, platform.GKE, platform.Recognize(karpenter, platform.GKE))
}
