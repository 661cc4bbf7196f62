package session_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/app/session"
)

func lessonFile(id, title, goal string) string {
	return "---\nlesson: kubewhen/v1\nid: " + id + "\ntitle: " + title + "\n---\nAn introduction.\n" +
		"## Start\n```yaml\n" + pod + "```\n## Task\nA task.\n## Goals\n- " + goal + "\n## Solution\n```yaml\n" + pod + "  nodeSelector: {a: b}\n```\n"
}

// fault makes a call that may fail, and returns its error.
func (r *reader) fault(request session.Request) string {
	encoded, err := json.Marshal(request)
	require.NoError(r.t, err)
	var reply session.Reply
	require.NoError(r.t, json.Unmarshal(r.hub.Call(encoded, nil, func() time.Duration { return 0 }), &reply))
	return reply.Error + marked(reply.Message)
}

func TestATeachersFileIsAddedReplacedAndRemoved(t *testing.T) {
	r := open(t, "")
	add := func(text string) string {
		return r.fault(session.Request{Method: "lessons", Name: "own.md", Text: text})
	}
	describe := session.Request{Method: "lesson", Name: "first"}

	require.Empty(t, add(lessonFile("first", "The first", "web is Pending")))
	described := r.call(describe, nil).Lesson
	assert.Equal(t, []string{"The first", "own.md", pod}, []string{described.Title, described.File, described.Start})

	assert.Contains(t, add("not a lesson"), "own.md, line 1")
	assert.Empty(t, r.fault(describe), "a file that cannot be read does not replace one that can")

	require.Empty(t, add(lessonFile("why-pending", "My own", "web is Pending")))
	assert.Contains(t, r.fault(describe), "The lesson `first` doesn't exist")
	describe.Name = "why-pending"
	assert.Equal(t, "My own", r.call(describe, nil).Lesson.Title)
	r.take("view dialog lessons")
	assert.Contains(t, r.lines(), "own.md 1 lesson, replacing the built-in lesson “Why is my pod Pending?” Remove")

	r.call(session.Request{Method: "forget", Name: "own.md"}, nil)
	assert.Equal(t, "Why is my pod Pending?", r.call(describe, nil).Lesson.Title)
}

func TestATeacherIsToldOfASolutionThatMissesItsGoal(t *testing.T) {
	r := open(t, "")
	r.call(session.Request{Method: "lessons", Name: "wrong.md", Text: lessonFile("wrong", "Wrong", "web is evicted")}, nil)
	r.call(session.Request{Method: "lessons", Name: "right.md", Text: lessonFile("right", "Right", "web is Pending")}, nil)
	verify := func(name string) string {
		return marked(r.call(session.Request{Method: "verify", Name: name, Now: "2027-03-01T00:00:00Z"}, nil).Message)
	}
	first, _, _ := strings.Cut(verify("wrong.md"), "\n")
	assert.Contains(t, first, "web is evicted")
	assert.NotContains(t, verify("right.md"), "wrong.md")
}
