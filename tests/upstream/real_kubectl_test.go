package upstream

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	cliprinters "k8s.io/cli-runtime/pkg/printers"
	"k8s.io/client-go/rest"
	"k8s.io/kubectl/pkg/describe"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	_ "k8s.io/kubernetes/pkg/apis/policy/install"
	_ "k8s.io/kubernetes/pkg/apis/scheduling/install"
	_ "k8s.io/kubernetes/pkg/apis/storage/install"
	"k8s.io/kubernetes/pkg/printers"
	"k8s.io/kubernetes/pkg/printers/internalversion"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// served returns a manifest with the API server's defaults.
func served(t *testing.T, o object) runtime.Object {
	data, err := json.Marshal(o)
	require.NoError(t, err)
	typed, kind, err := legacyscheme.Codecs.UniversalDeserializer().Decode(data, nil, nil)
	require.NoError(t, err, string(data))
	legacyscheme.Scheme.Default(typed)
	typed.GetObjectKind().SetGroupVersionKind(*kind)
	return typed
}

// realKubectl runs kubectl's describers. It answers their requests from memory.
type realKubectl struct {
	subject runtime.Object
	// related has the response for each resource other than the subject's, such as its events.
	related map[string]any
}

func (k *realKubectl) RoundTrip(request *http.Request) (*http.Response, error) {
	steps := strings.Split(request.URL.Path, "/")
	name, _ := meta.NewAccessor().Name(k.subject)
	plural := kube.FindResource(strings.ToLower(k.subject.GetObjectKind().GroupVersionKind().Kind)).Plural
	var body any = object{}
	for resource, response := range k.related {
		if strings.Contains(request.URL.Path, "/"+resource) {
			body = response
		}
	}
	if steps[len(steps)-1] == name && steps[len(steps)-2] == plural {
		body = k.subject
	}
	data, err := json.Marshal(body)
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(data))}, err
}

func (k *realKubectl) describe(t *testing.T) string {
	describer, found := describe.DescriberFor(k.subject.GetObjectKind().GroupVersionKind().GroupKind(), &rest.Config{Host: "memory.invalid", Transport: k, QPS: -1})
	require.True(t, found)
	head, err := meta.Accessor(k.subject)
	require.NoError(t, err)
	text, err := describer.Describe(head.GetNamespace(), head.GetName(), describe.DescriberSettings{ShowEvents: true})
	require.NoError(t, err)
	return text
}

// realTable prints objects of one kind as the API server and kubectl get do.
func realTable(t *testing.T, objects []runtime.Object, options cliprinters.PrintOptions) string {
	generator, whole := printers.NewTableGenerator().With(internalversion.AddHandlers), &metav1.Table{}
	for _, o := range objects {
		kind := o.GetObjectKind().GroupVersionKind()
		internal, err := legacyscheme.Scheme.ConvertToVersion(o.DeepCopyObject(), runtime.InternalGroupVersioner)
		require.NoError(t, err, kind)
		table, err := generator.GenerateTable(internal, printers.GenerateOptions{Wide: true})
		require.NoError(t, err)
		whole.ColumnDefinitions, whole.Rows = table.ColumnDefinitions, append(whole.Rows, table.Rows...)
	}
	var out strings.Builder
	require.NoError(t, cliprinters.NewTablePrinter(options).PrintObj(whole, &out))
	return out.String()
}
