package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An if or a switch may declare the variables that it tests. Any other statement belongs on a line of its own.
func TestNoIfOrSwitchHeaderHasASideEffect(t *testing.T) {
	files, checked := token.NewFileSet(), 0
	require.NoError(t, filepath.WalkDir("../internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		for node := range ast.Preorder(file) {
			var header ast.Stmt
			switch statement := node.(type) {
			case *ast.IfStmt:
				header = statement.Init
			case *ast.SwitchStmt:
				header = statement.Init
			}
			if header != nil {
				assignment, isAssignment := header.(*ast.AssignStmt)
				assert.True(t, isAssignment && assignment.Tok == token.DEFINE, files.Position(header.Pos()).String())
				checked++
			}
		}
		return err
	}))
	require.NotZero(t, checked)
}
