package main

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	run := func() {
		code := dispatch(os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})
		_, _ = os.Stderr.WriteString("exit " + strconv.Itoa(code) + "\n") // A script can't read the exit code directly.
		os.Exit(code)
	}
	testscript.Main(m, map[string]func(){"kubewhen": run, pluginName: run, completerName: run})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("ONLY_KUBEWHEN", filepath.SplitList(env.Getenv("PATH"))[0]) // This is a PATH without helm and kubectl.
		for _, role := range []string{"AUTHOR", "COMMITTER"} {
			env.Setenv("GIT_"+role+"_NAME", "test")
			env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
		}
		action, err := filepath.Abs("../../tools/action.sh")
		env.Setenv("ACTION", action)
		return err
	}})
}
