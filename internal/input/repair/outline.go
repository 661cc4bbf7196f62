package repair

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
)

// unreadFields lists the keys under common fields whose contents the engine ignores, so that the schema doesn't describe them.
// Each entry starts with the fields that it applies to.
var unreadFields = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for _, entry := range []string{
		"env: name value valueFrom",
		"valueFrom: fieldRef resourceFieldRef configMapKeyRef secretKeyRef",
		"configMapKeyRef secretKeyRef: name key optional",
		"fieldRef: apiVersion fieldPath",
		"resourceFieldRef: containerName resource divisor",
		"envFrom: prefix configMapRef secretRef",
		"configMapRef secretRef imagePullSecrets: name optional",
		"volumeMounts: name mountPath subPath subPathExpr readOnly mountPropagation",
		"volumes: configMap secret hostPath projected downwardAPI nfs csi",
		"configMap secret: name secretName items defaultMode optional",
		"items: key path mode fieldRef resourceFieldRef",
		"hostPath: path type",
		"nfs: server path readOnly",
		"emptyDir: medium sizeLimit",
		"livenessProbe: exec httpGet tcpSocket grpc initialDelaySeconds periodSeconds timeoutSeconds successThreshold failureThreshold",
		"postStart: exec httpGet sleep",
		"exec: command",
		"httpGet tcpSocket grpc: host port path scheme httpHeaders service",
		"httpHeaders sysctls: name value",
		"securityContext: runAsUser runAsGroup runAsNonRoot fsGroup fsGroupChangePolicy supplementalGroups privileged allowPrivilegeEscalation " +
			"readOnlyRootFilesystem capabilities seccompProfile seLinuxOptions sysctls",
		"capabilities: add drop",
		"seccompProfile: type localhostProfile",
		"ports: name port targetPort nodePort protocol appProtocol",
	} {
		fields, keys, _ := strings.Cut(entry, ": ")
		for field := range strings.FieldsSeq(fields) {
			table[field] = strings.Fields(keys)
		}
	}
	return table
})

// outline describes the keys that a map may have. A fragment's kind isn't known yet, so the map may be one of several types.
type outline struct {
	types  []reflect.Type
	unread []string
}

// knows reports whether the key is one of the map's fields.
func (o outline) knows(key string) bool {
	return slices.Contains(o.unread, key) || slices.ContainsFunc(o.types, func(t reflect.Type) bool {
		s := schema.Of(t)
		return s != nil && (s.Field(key) != nil || slices.Contains(s.Unread, key))
	})
}

// isOpen reports whether the map may have any key, as labels do.
func (o outline) isOpen() bool {
	return o.unread == nil && !slices.ContainsFunc(o.types, func(t reflect.Type) bool {
		s := schema.Of(t)
		return s != nil && !slices.Contains(s.Unread, "*")
	})
}

// under returns the outline of a key's value. For a list, that is the outline of its items.
func (o outline) under(key string) outline {
	inner := outline{unread: unreadFields()[key]}
	for _, t := range o.types {
		if s := schema.Of(t); s != nil && s.Field(key) != nil {
			inner.types = append(inner.types, s.Field(key).Type)
		}
	}
	return inner
}

// outlineOf describes the top level of the object whose lines these are. Without a kind, it describes every fragment that can be wrapped.
func outlineOf(rows []row) outline {
	var apiVersion, kind string
	for _, r := range rows {
		if r.key == "apiVersion" && apiVersion == "" {
			apiVersion = r.value
		} else if r.key == "kind" && kind == "" {
			kind = r.value
		}
	}
	if !rows[0].beginsObject() {
		return fragmentOutline()
	}
	if known := manifest.FindKind(strings.Trim(apiVersion, `"'`), strings.Trim(kind, `"'`)); known != nil {
		return outline{types: []reflect.Type{reflect.TypeOf(known.New())}}
	}
	return outline{types: []reflect.Type{reflect.TypeFor[kube.Header]()}, unread: []string{"spec", "status", "data", "stringData", "type"}}
}
