package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

var storage = []mapping{{"StorageClass", "spec.storageClassName", text}, {"Access Modes", "spec.accessModes", accessModes}, {"VolumeMode", "spec.volumeMode", text}}

// accessModes defaults to ReadWriteOnce, because an unbound PVC shows no access modes.
func accessModes(f *field) *tree.Node {
	long := strings.NewReplacer("RWOP", "ReadWriteOncePod", "RWO", "ReadWriteOnce", "RWX", "ReadWriteMany", "ROX", "ReadOnlyMany", ",", " ", "[", "", "]", "")
	modes := strings.Fields(long.Replace(f.text()))
	if len(modes) == 0 {
		modes = []string{kube.ReadWriteOnce}
	}
	return f.list(modes)
}

// capacity defaults to 1Gi, because an unbound PVC shows no size. One that names a volume and waits for it shows 0.
func capacity(f *field) *tree.Node {
	if size := f.get("Capacity"); size.text() != "" && size.text() != "0" {
		return text(size)
	}
	return tree.Str("1Gi")
}

func claimTemplate(f *field) *tree.Node {
	var o object
	o.put("metadata.name", text(f.get("Name")))
	o.take(f, slices.Concat(metadata, storage))
	o.put("spec.volumeName", text(f.get("Volume")))
	o.put("spec.resources.requests.storage", capacity(f))
	return o.Node
}

func finishClaim(d *description) {
	d.put("spec.volumeName", text(d.get("Volume")))
	d.put("spec.resources.requests.storage", capacity(d.field))
	if !d.terminates() {
		d.put("status.phase", text(d.get("Status")))
	} else if d.get("Volume").text() != "" {
		d.put("status.phase", d.say("Bound"))
	}
}

func finishVolume(d *description) {
	source := d.get("Source")
	d.put("spec.capacity.storage", capacity(d.field))
	d.put("spec.persistentVolumeReclaimPolicy", text(d.get("Reclaim Policy")))
	d.put("spec.nodeAffinity.required.nodeSelectorTerms", terms(d.get("Node Affinity").get("Required Terms"), "matchExpressions"))
	namespace, name, isClaimed := strings.Cut(d.get("Claim").text(), "/")
	if isClaimed {
		d.put("spec.claimRef", d.strs("namespace", namespace, "name", name))
	}
	if driver := source.get("Driver").text(); driver != "" && volumeType(source) != "FlexVolume" {
		d.put("spec.csi", source.strs("driver", driver, "volumeHandle", cmp.Or(source.get("VolumeHandle").text(), "unknown")))
	} else if key, device := disk(source); device != nil {
		d.put("spec."+key, device)
	} else {
		d.put("spec.hostPath.path", d.say("/unknown"))
	}
	if !d.terminates() {
		d.put("status.phase", text(d.get("Status")))
	} else if isClaimed {
		d.put("status.phase", d.say("Bound"))
	}
}

// terms reads a list of entries such as "Term 0: zone in [a, b]", and puts each term's requirements under the key.
func terms(f *field, key string) *tree.Node {
	operators := map[string]string{"in": "In", "notin": "NotIn", "exists": "Exists", "doesnotexist": "DoesNotExist", "gt": "Gt", "lt": "Lt"}
	if key == "matchLabelExpressions" { // These have no operator.
		operators = nil
	}
	all := f.place(tree.ListOf())
	for _, term := range f.lines() {
		all.Children = append(all.Children, term.strs().With(key, each(term, func(line *field) *tree.Node {
			label, rest, _ := strings.Cut(line.value, " ")
			operator, values, hasValues := strings.Cut(rest, " ")
			if !hasValues {
				return line.requirement(label, operators[operator], nil)
			}
			return line.requirement(label, operators[operator], strings.Split(strings.ReplaceAll(strings.Trim(values, "[]"), " ", ""), ","))
		})))
	}
	return orNil(all)
}

// volumeType returns the first word of a line such as "Type: EmptyDir (a temporary directory)".
func volumeType(source *field) string {
	name, _, _ := strings.Cut(source.get("Type").text(), " ")
	return name
}

// disk reads a block device, and returns it with the name of its field. It returns nil for any other source.
func disk(source *field) (key string, device *tree.Node) {
	value := func(name string) string { return source.get(name).text() }
	readOnly := truth(source.get("ReadOnly"))
	switch volumeType(source) {
	case "AWSElasticBlockStore":
		return "awsElasticBlockStore", source.strs("volumeID", value("VolumeID"))
	case "Cinder":
		return "cinder", source.strs("volumeID", value("VolumeID"))
	case "GCEPersistentDisk":
		return "gcePersistentDisk", source.strs("pdName", value("PDName")).With("readOnly", readOnly)
	case "AzureDisk":
		return "azureDisk", source.strs("diskName", value("DiskName"), "diskURI", value("DiskURI"))
	case "ISCSI":
		return "iscsi", source.strs("iqn", value("IQN")).With("readOnly", readOnly)
	case "RBD":
		return "rbd", source.strs("image", value("RBDImage"), "pool", value("RBDPool")).With("monitors", bracketed(source.get("CephMonitors"))).With("readOnly", readOnly)
	case "vSphereVolume":
		return "vsphereVolume", source.strs("volumePath", value("VolumePath"))
	}
	return "", nil
}

// volumes reads the volumes of a pod that can affect its scheduling or a drain.
func volumes(f *field) *tree.Node {
	all := f.place(tree.ListOf())
	for _, v := range f.lines() {
		key, source := disk(v)
		switch kind := volumeType(v); {
		case v.get("ClaimName") != nil:
			key, source = "persistentVolumeClaim", v.get("ClaimName").strs("claimName", v.get("ClaimName").text())
		case kind == "EmptyDir":
			key, source = "emptyDir", v.strs("medium", v.get("Medium").text(), "sizeLimit", v.get("SizeLimit").text())
		case kind == "EphemeralVolume" && v.get("Access Modes") != nil:
			key, source = "ephemeral", v.strs().With("volumeClaimTemplate", claimTemplate(v))
		case kind == "Image":
			key, source = "image", v.strs("reference", v.get("Reference").text())
		}
		if source != nil {
			all.Children = append(all.Children, v.strs("name", v.key).With(key, source))
		}
	}
	return orNil(all)
}

var classFields = []mapping{
	{"Provisioner", "provisioner", text}, {"Parameters", "parameters", parameters}, {"ReclaimPolicy", "reclaimPolicy", text},
	{"VolumeBindingMode", "volumeBindingMode", text},
	{"AllowedTopologies", "allowedTopologies", func(f *field) *tree.Node { return terms(f, "matchLabelExpressions") }},
}

func finishClass(d *description) {
	d.Node = d.Without("metadata.annotations") // They are all on one line, and only this one matters.
	if isDefault := d.get("IsDefaultClass"); isDefault.text() == "Yes" {
		d.annotate(kube.AnnotationDefaultClass, isDefault.say("true"))
	}
}

// parameters reads "a=b,c=d", and keeps only the parameters that the engine reads, because the others can be secret. A value may contain commas.
func parameters(f *field) *tree.Node {
	_, printed, _ := strings.Cut(f.raw, ":")
	if !strings.Contains(f.raw, "\n") {
		printed = f.text()
	}
	var pairs [][]string // Each has a key, followed by the parts of its value.
	for part := range strings.SplitSeq(strings.TrimSpace(printed), ",") {
		if key, value, found := strings.Cut(part, "="); found && kube.QualifiedNameFault(key) == "" {
			pairs = append(pairs, []string{key, value})
		} else if pairs != nil {
			pairs[len(pairs)-1] = append(pairs[len(pairs)-1], part)
		}
	}
	var o object
	for _, pair := range pairs {
		if (kube.Parameters{}).Keeps(pair[0]) {
			o.put("["+pair[0]+"]", f.place(tree.Str(strings.Join(pair[1:], ","))))
		}
	}
	return o.Node
}
