package main

import (
	"os"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"kubewhen": func() {
		code := dispatch(os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})
		_, _ = os.Stderr.WriteString("exit " + strconv.Itoa(code) + "\n") // A script can't read the exit code directly.
		os.Exit(code)
	}})
}

func TestScripts(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }
