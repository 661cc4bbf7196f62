package words

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPodsAreMentionedWithoutTheirHashes(t *testing.T) {
	web, web2, api, db := Pod{"web-5d8-x1", "web"}, Pod{"web-5d8-x2", "web"}, Pod{"api-7f-y1", "api"}, Pod{Name: "db-0"}
	for _, c := range [][2]string{
		{"a `web` pod", web.A()}, {"an `api` pod", api.A()}, {"`db-0`", db.A()},
		{"the `web` pod", web.The()}, {"`db-0`", db.The()},
		{"another `web` pod", web.Beside(web2)}, {"a `web` pod", web.Beside(api)}, {"`db-0`", db.Beside(Pod{Name: "db-1"})},
		{"A `web` pod", Capital(web.A())}, {"`db-0`", Capital(db.A())},
		{"2 `web` pods, `db-0` and an `api` pod", Pods([]Pod{web, db, web2, api}, 2)},
		{"`db-0` and 3 other pods", Pods([]Pod{db, web, web2, api}, 1)},
		{"2 pods named `db-0`", Pods([]Pod{db, db}, 1)},
	} {
		assert.Equal(t, c[0], c[1])
	}
}
